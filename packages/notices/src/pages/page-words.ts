// What pages say and how they name their parts, in Polish, English, German and Turkish.

/** A firewall or a server speaking in the site's place. */
export const STAND_IN =
  /just a moment|checking your browser|verify(ing)? (that )?you(\W?re| are) (a |not a )?(human|robot)|are you (a )?(human|robot)|human verification|captcha|attention required|access denied|request (was )?(rejected|blocked)|enable javascript|włącz (obsługę )?javascript|nie jesteś robotem|(site|page|website) is (currently |temporarily )?(down|under maintenance|unavailable)|maintenance mode|down for maintenance|service (temporarily )?unavailable|internal server error|bad gateway|database (connection|error)|page not found|404 not found|nie znaleziono strony|(strona|serwis) (jest )?(chwilowo |tymczasowo )?(niedostępn|w budowie)|^przerwa techniczna[.!]?$|wystąpił (nieoczekiwany )?błąd([.!,]|$| podczas)|błąd (serwera|połączenia)|something went wrong|an error (has )?occurred|seite nicht gefunden|sayfa bulunamadı/imu;

/** A whole paragraph that says there is nothing to report. */
export const NOTHING_TO_REPORT =
  /^(?:(?:obecnie|aktualnie|w tej chwili|na chwilę obecną|currently|derzeit|zurzeit|aktuell|şu anda),? )?(?:(?:brak|nie ma|nie występują)(?: \p{L}+){0,2} (?:utrudnie|zakłóce|komunikat|wpis|wynik|informacj|zmian)|(?:there are )?(?:currently )?no(?: \p{L}+){0,2} (?:disruption|notice|alert|incident|delay|result|problem)|(?:liegen |gibt es |es liegen |es gibt )?(?:\p{L}+ )?keine(?: \p{L}+)? (?:störung|meldung|einschränkung)|(?:\p{L}+ ){0,2}(?:duyuru|aksaklık) (?:yok|bulunma)|(?:wszystkie )?(?:pociągi|autobusy|tramwaje) kursują (?:zgodnie z rozkładem|bez zakłóceń|planowo)|all services are running normally|good service on all)[\p{L} ]{0,40}[.!]?$/iu;

export const READ_MORE =
  /^(czytaj|zobacz|więcej|szczegóły|read more|more|details|view|mehr|weiterlesen|devamı|detay)[\p{L} ]{0,12}[\s.…»›>→]*$/iu;

/** Class names and ids. */
export const NAMES = {
  entry:
    /item|entry|post|card|teaser|notice|alert|news|incident|disruption|komunikat|utrudn|zakloc|wpis|meldung|duyuru/i,
  /** Changes from load to load, wherever it stands. */
  restless:
    /(^|[\s_-])(banner|baner|promo|ads?|advert\w*|reklama|carousel|slider|cookies?|consent|clock|zegar|weather|pogoda|share|social)($|[\s_-])/i,
  /** Names people. */
  personal: /(^|\s)((post|entry|article)[_-])?(author|autor|byline|comments|komentarze)($|\s)/i,
  /** Some sites put the notices themselves in a banner. */
  urgent: /notice|alert|incident|disruption|komunikat|utrudn|zakloc/i,
  /** Stands around every page of a site. */
  surround:
    /(^|\s)((site|page|main|top|left|right)[_-]?)?(sidebar|menu|navbar|nav|breadcrumbs?|pagination|pager|related|stopka)($|[\s_-])|(^|\s)((site|page)[_-]?)(header|footer)($|\s)/i,
};
