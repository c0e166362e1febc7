import type { Figures } from './figures.ts';
import type { Words } from './words-en.ts';

export const pl = (f: Figures): Words => ({
  title: 'O naszych botach',
  lead: 'Być może widzisz jednego z naszych botów w swoich logach. Tu wyjaśniamy, co robią oraz jak je spowolnić lub zablokować.',

  contact: 'Do kogo pisać',
  runBy: 'Operator',
  write: 'Kontakt',
  replyWithin: 'Czas odpowiedzi',
  noContact: 'Nie podano kontaktu, więc te boty nie odwiedzają żadnej publicznej witryny.',
  obey: `Podaj adres witryny i napisz, czego oczekujesz: mniej żądań, pominięcia wybranych ścieżek albo zaprzestania wizyt. Gdy to zapiszemy, każdy bot zastosuje się w ciągu ${f.obeyWithin} lub szybciej.`,

  everyBot: 'Co robi każdy bot',
  promises: [
    'Przedstawia się w każdym żądaniu i nigdy nie udaje przeglądarki.',
    'Tylko czyta, metodami GET i HEAD. Bez ciasteczek, formularzy, logowania i JavaScriptu.',
    `Najpierw czyta robots.txt, z kopii mającej najwyżej ${f.robotsMaxAge} Jeśli pliku nie da się pobrać, nie prosi o nic więcej.`,
    'Odczekuje Crawl-delay i Retry-After, bez względu na ich długość.',
    'Prosi o gzip i wysyła If-None-Match oraz If-Modified-Since, więc niezmieniona strona kosztuje Cię tylko odpowiedź 304.',
    `Te nagłówki bywają zawodne, więc zwykła wizyta może się bez nich obyć raz na ${f.pollInFullEvery} dla pliku lub kanału, raz na ${f.pageInFullEvery} dla strony produktu oraz raz po zmianie naszego czytnika lub jego ustawień.`,
    'Nie przechowuje danych osobowych i podaje źródło wszędzie tam, gdzie pokazuje Twoje dane.',
  ],

  rows: {
    visits: 'Co odwiedza',
    often: 'Jak często',
    atOnce: 'Jednocześnie',
    trouble: 'Po odmowie lub błędzie',
    use: 'Do czego służą dane',
  },
  bots: {
    products: {
      title: 'Bot cenowy',
      visits:
        'Mapy witryny, a potem wymienione w nich strony produktów. Nie podąża za linkami i nigdy nie wchodzi do wyszukiwarki, koszyka, kasy, konta ani filtrów.',
      often: `Każdy produkt w odstępach od ${f.revisitSoonest} do ${f.revisitLatest}, rzadziej, gdy jest długo niedostępny. Mapy witryny co ${f.sitemapsEvery}`,
      atOnce: `Liczba żądań: zwykle ${f.usualAtOnce}, nigdy więcej niż ${f.mostAtOnce}.`,
      trouble: `Po odmowie (${f.storeRefusals}) nie wraca przez co najmniej ${f.storeClosedFor}, a dłużej, jeśli to się powtarza.`,
      use: 'Porównywanie cen i alerty cenowe. Odczytuje nazwę, cenę, dostępność, kod kreskowy i zdjęcie, a każda oferta prowadzi wprost na Twoją stronę.',
    },
    notices: {
      title: 'Czytnik komunikatów',
      visits:
        'Kanał lub stronę z utrudnieniami oraz stronę wpisu, gdy jest nowy, zmieniony lub wciąż aktualny.',
      often: `Kanał najwyżej raz na ${f.pollEvery}. Strona dostaje HEAD równie często, a GET po zmianie lub raz na ${f.controlFetchEvery}.`,
      atOnce: `Liczba żądań: ${f.noticesAtOnce}.`,
      trouble: `Najwyżej ${f.tries} próby po błędzie sieci lub 5xx i żadnej kolejnej po 403 lub 429.`,
      use: 'Informowanie pasażerów o utrudnieniach: Twoimi słowami, z Twoją nazwą i linkiem do oryginału.',
    },
    transit: {
      title: 'Kolektor GTFS',
      visits: 'Tylko publikowane przez Ciebie pliki GTFS i GTFS Realtime.',
      often: `Dane bieżące w odstępach od ${f.realtimeSoonest} do ${f.realtimeLatest} i nie częściej, niż się odświeżają. Rozkład najwyżej raz na ${f.archiveEvery}`,
      atOnce: `Żądania o dane bieżące: ${f.realtimeAtOnce}. Pobierane rozkłady: ${f.downloadsAtOnce}.`,
      trouble: `Po każdym błędzie czeka dłużej, aż do ${f.longestBackOff}.`,
      use: 'Mapa na żywo i statystyki punktualności, z podaniem Twojej licencji. Nie przechowuje danych kierowców ani numerów rejestracyjnych.',
    },
  },

  verify: 'Sprawdź, czy to naprawdę my',
  signed: `Nagłówek User-Agent każdy może skopiować, dlatego każde żądanie podpisujemy też zgodnie z Web Bot Auth (RFC 9421, Ed25519). Podpis jest ważny tylko dla Twojego hosta i przez ${f.signatureLasts}. Nasze żądania mają ten nagłówek:`,
  verifySteps:
    'Zweryfikuj nagłówki Signature i Signature-Input kluczem wskazanym w keyid, z poniższego katalogu. Może to robić Twój CDN, a na własnym serwerze otwarta biblioteka web-bot-auth firmy Cloudflare. Żądanie, które nie przejdzie weryfikacji, nie pochodzi od nas.',
  unsigned: 'Te boty nie podpisują żądań, więc rozpoznasz je tylko po nagłówku User-Agent.',

  robots: 'Ogranicz lub zablokuj je samodzielnie',
  robotsLead: `Dodaj te wiersze do robots.txt. Zaczną działać w ciągu ${f.robotsMaxAge}`,
  ownGroup:
    'Bot, który ma własną grupę, pomija grupę *, więc powtórz z niej reguły, które mają nadal obowiązywać.',
  slow: 'Jedno żądanie na 10 sekund',
  exclude: 'Pomiń wybrane ścieżki',
  block: 'Zablokuj wszystkie trzy',

  merchants: 'Dla sklepów: sprawdź plik, dodaj sklep albo samodzielnie spowolnij lub zatrzymaj boty',
  feed: 'Zamiast tego wyślij plik produktowy',
  feedText:
    'Jeśli prowadzisz sklep, podaj nam adres pliku produktowego XML, CSV lub JSON, na przykład tego dla Google Merchant Center. Będziemy wtedy czytać tylko ten plik i przestaniemy odwiedzać Twoje strony. Każda pozycja musi mieć nazwę, cenę i link; pomagają też kod kreskowy, dostępność i zdjęcie. Jeśli plik leży na innym hoście niż sklep, na przykład w chmurze, odpowiedź 401 lub 403 na robots.txt tego hosta oznacza brak reguł.',
});
