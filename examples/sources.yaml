# What the bots read. `mannerly start` applies this file, and so does `mannerly apply sources.yaml`
# while it runs. Remove the "# " in front of the lines you want.

# Who runs the bots. Site owners see this on the /bot page.
operator:
  # name: Example Ltd.
  # email: bots@compare.example
  # replyWithin: 1 business day

# The names in the User-Agent, which robots.txt groups match.
bots:
  # products: { name: CompareBot, version: '1.0' }

# Shops, crawled through their sitemaps.
stores:
  # - id: example
  #   name: Example Shop
  #   url: https://www.shop.example
  #   concurrency: 2               # requests in flight, 2 to 5
  #   exclude: [/outlet/]          # path patterns as in robots.txt; `include` works the same way
  #
  # - id: with-feed
  #   url: https://www.other-shop.example
  #   catalog: https://www.other-shop.example/feed.xml   # a product feed replaces crawling

# Transit operators' disruption notices: a feed, or a page that has none.
notices:
  # - id: city
  #   operator: City Transit
  #   feed: https://transit.example/feed/
  #   body: div.notice-content     # the text on an entry's own page
  #
  # - id: rail
  #   operator: Regional Rail
  #   page: https://rail.example/disruptions

# GTFS schedules and realtime feeds.
transit:
  # - id: tram
  #   operator: City Trams
  #   schedule: https://data.example/gtfs.zip
  #   realtime: [https://data.example/vehicles.pb, https://data.example/alerts.pb]
  #   licence: { name: CC-BY-4.0, url: https://data.example/terms }   # any source can have one

# Where events are sent. A value like ${NAME} is read from .env or the environment.
webhooks:
  # - url: https://app.example/hooks/mannerly
  #   name: my-app
  #   secret: ${HOOK_SECRET}
  #   events: [notice, disruption, price-drop, back-in-stock]
