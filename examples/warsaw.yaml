# Warsaw's transit notices. Set MANNERLY_CONTACT, then: mannerly start --sources examples/warsaw.yaml
# None of these addresses has been contacted by this project. Check each site's terms before you use its data.

notices:
  # Addresses and selectors are those that other public readers of wtp.waw.pl use.
  - id: wtp
    operator: Warszawski Transport Publiczny
    feed: https://www.wtp.waw.pl/feed/?post_type=impediment
    body: div.impediment-content
    footer: hr
    modes: &warsaw-modes
      metro: 'M\d'
      tram: '\d\d?'
      rail: 'S\d\d?|RE?\d\d?|WKD'
      bus: '\d{3}|[CELNZ]-?\d\d?|ZM\d?'

  - id: wtp-changes
    operator: Warszawski Transport Publiczny
    feed: https://www.wtp.waw.pl/feed/?post_type=change
    body: main.page-main
    after: div.format-sidebar-pinned
    footer: hr
    modes: *warsaw-modes
    # A planned change lasts well beyond its time among the feed's latest entries.
    expireAfter: 30d

  # UNVERIFIED. The site has a page titled "Zakłócenia w ruchu" and no feed, but this address is a guess and the
  # page's markup is unknown. Put in the real address, and see what would be read from it:
  #   mannerly inspect feed --page ADDRESS
  - id: km
    operator: Koleje Mazowieckie
    page: https://www.mazowieckie.com.pl/pl/zaklocenia-w-ruchu

# These addresses come from public catalogues and have not been tried. Read each feed's terms before you run it.
transit:
  - id: ztm
    operator: Warszawski Transport Publiczny
    schedule: https://mkuran.pl/gtfs/warsaw.zip
    realtime:
      # The city's own JSON of buses and trams is read with no settings, if its address answers GET. The bots send
      # no POST, so where the city's API wants that, use this mirror, or a relay of your own that answers GET.
      - https://mkuran.pl/gtfs/warsaw/vehicles.pb
      - https://mkuran.pl/gtfs/warsaw/alerts.pb
    licence: { name: Terms of ZTM Warszawa and the City of Warsaw, url: https://mkuran.pl/gtfs/ }

  - id: wkd
    operator: Warszawska Kolej Dojazdowa
    schedule: https://mkuran.pl/gtfs/wkd.zip
    realtime: [https://mkuran.pl/gtfs/wkd.pb]
    licence: { name: CC0-1.0, url: https://creativecommons.org/publicdomain/zero/1.0/ }

  # A national feed. If it spells the agency another way, `mannerly status` lists the names that it has.
  - id: km-trains
    operator: Koleje Mazowieckie
    schedule: https://mkuran.pl/gtfs/polish_trains.zip
    realtime: [https://mkuran.pl/gtfs/polish_trains/updates.pb]
    agencies: [Koleje Mazowieckie]
    licence: { name: Terms of the organisations in the feed's attributions.txt, url: https://mkuran.pl/gtfs/ }
