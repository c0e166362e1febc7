import type { Formats } from './formats.ts';
import type { Words } from './words-en.ts';

export const pl = (f: Formats): Words => ({
  title: 'Dla sklepów',
  lead: 'Sprawdź plik produktowy, dodaj swój sklep albo spowolnij lub zatrzymaj nasze boty. Nie potrzebujesz konta.',
  aboutBots: 'Co robią nasze boty',
  back: 'Wróć do strony dla sklepów',

  start: {
    title: 'Zarządzaj sklepem',
    text: 'Potwierdź jedną linią w robots.txt, że sklep należy do Ciebie. Zobaczysz wtedy nasze wizyty i swoje oferty, wskażesz plik produktowy lub mapę witryny, spowolnisz nas albo zatrzymasz.',
    address: 'Adres Twojego sklepu',
    send: 'Pobierz kod',
  },

  upload: {
    title: 'Sprawdź plik produktowy',
    text: `Zobacz, co odczytamy z Twojego pliku. Może mieć do ${f.uploadSize}, a spakowany gzipem do ${f.unpackedSize} po rozpakowaniu. Niczego z niego nie zachowujemy.`,
    file: 'Plik produktowy',
    address: 'Adres sklepu, jeśli w pliku brak pełnych linków',
    currency: 'Waluta, np. PLN, jeśli plik jej nie podaje',
    send: 'Sprawdź',
  },

  formats: {
    title: 'Obsługiwane formaty',
    text: 'Każdy produkt musi mieć nazwę, cenę i link. Jego identyfikator nie powinien się zmieniać. Działa też większość innych plików XML i CSV z typowymi nazwami pól.',
    platforms:
      'Sklep na Shopify lub WooCommerce ma już taki plik. Podaj /products.json albo /wp-json/wc/store/v1/products, a odczytamy go strona po stronie.',
  },

  report: {
    title: 'Raport o Twoim pliku',
    offers: 'Odczytane oferty',
    leftOut: 'Pominięte wiersze',
    fault: 'Nie udało się odczytać całego pliku:',
    rows: 'Wiersze:',
    rowsAre: 'W tabeli wiersz to linia. W XML i JSON to produkt, licząc od 1.',
    moreRows: (count) => `Dalsze pominięte wiersze: ${f.number(count)}. Popraw powyższe i sprawdź ponownie.`,
    improve: 'Co poprawi dopasowanie',
    complete: 'Nic. Każda oferta ma wszystko, z czego korzystamy.',
    first: 'Pierwsze oferty',
    lacking: (count) => `Ofert bez tego pola: ${f.number(count)}.`,
  },

  lacks: {
    gtin: 'Poprawny kod kreskowy (GTIN lub EAN) najpewniej łączy ofertę z tym samym produktem w innych sklepach.',
    mpn: 'Gdy nie ma kodu kreskowego, podaj kod producenta (MPN).',
    brand: 'Marka pozwala odróżnić podobne nazwy.',
    availability: 'Dostępność mówi kupującym, że mogą kupić od razu.',
    shipping: 'Koszt dostawy pozwala pokazać pełną cenę.',
    category: 'Kategoria pomaga znaleźć produkt.',
    image: 'Zdjęcie widać w wynikach wyszukiwania.',
  },

  proof: {
    title: 'Potwierdź, że to Twój sklep',
    add: 'Dodaj tę linię w dowolnym miejscu tego pliku i zostaw ją tam:',
    own: 'To komentarz, więc nie zmienia żadnej reguły. Nigdy nie dodawaj kodu od kogoś innego: dałby tej osobie dostęp do tej strony.',
    keep: `Dodaj tę stronę do zakładek i nie ujawniaj jej adresu. Gdy zobaczymy kod, stanie się Twoim prywatnym linkiem. Bez kodu usuniemy ją po ${f.unprovedDays} dniach.`,
    check: 'Sprawdź robots.txt',
    missing: (next) =>
      `W naszej kopii Twojego robots.txt nie ma kodu. Czytamy ten plik najwyżej raz na ${f.robotsMaxAge}, więc sprawdź ponownie po ${f.time(next)}.`,
    unreadable:
      'Nie udało się odczytać Twojego robots.txt. Sprawdź adres oraz czy nasze boty dostają ten plik dokładnie pod /robots.txt, i spróbuj za minutę. Po odpowiedzi 403 lub 429 nie wracamy co najmniej przez godzinę. Jeśli poproszono nas o zaprzestanie wizyt, napisz do nas.',
    unknown: 'Ten link jest nieznany lub wygasł. Możesz pobrać nowy.',
  },

  shop: {
    private: `Adres tej strony to Twój prywatny link. Każdy, kto go ma, może działać w imieniu sklepu. Aby go unieważnić, usuń kod z robots.txt: jeśli możemy odczytać plik, link wygaśnie w ciągu ${f.robotsMaxAge}`,
    unconfirmed:
      'Nie możemy teraz odczytać Twojego robots.txt. Nadal możesz nas spowolnić lub zatrzymać; inne zmiany muszą poczekać.',

    record: `Nasze wizyty w ostatnich ${f.recordDays} dniach`,
    requests: 'Żądania',
    bytes: 'Odczytane dane',
    atOnce: 'Najwięcej naraz',
    notModified: 'Odpowiedzi 304',
    refused: 'Odrzucone przez Ciebie',
    failed: 'Nieudane',
    awayUntil: 'Nie wracamy do',

    offers: 'Twoje oferty u nas',
    listed: 'Liczba ofert',
    feedRead: 'Ostatni odczyt pliku',
    never: 'Jeszcze nie było',
    feedFails:
      'Ostatnia próba odczytu Twojego pliku nie powiodła się. Sprawdź, czy da się go pobrać, i prześlij go, aby zobaczyć raport.',
    product: 'Produkt',
    price: 'Cena',
    seen: 'Ostatni odczyt',
    more: 'Więcej ofert',

    traffic: `Przejścia do Twojego sklepu w ostatnich ${f.clickDays} dniach`,
    allClicks: 'Razem',
    day: 'Dzień (UTC)',
    clicks: 'Kliknięcia',

    limits: 'Spowolnij nas lub zatrzymaj',
    atOnceText: `Nikt nie musi tego zatwierdzać. Każdy bot zastosuje się w ciągu ${f.obeyWithin}`,
    delay: 'Sekundy między żądaniami (0 to brak przerwy)',
    setDelay: 'Ustaw przerwę',
    delayIs: (seconds) => `Między żądaniami czekamy ${f.number(seconds)} s.`,
    paths: 'Ścieżki do pominięcia, po jednej w linii',
    exclude: 'Wyklucz',
    excluded: 'Wykluczone',
    include: 'Zezwól ponownie',
    stopText:
      'Zatrzymanie kończy wszystkie nasze żądania do Twojej witryny i usuwa Twoje oferty z naszych stron. O powrót możesz poprosić na tej stronie.',
    stop: 'Zatrzymaj wszystkie wizyty',
    stopped: 'Zatrzymano. Nie wysyłamy żądań do Twojej witryny i nie pokazujemy Twoich ofert.',
    resume: 'Poproś o nasz powrót',

    name: 'Wskaż plik produktowy lub mapę witryny',
    nameText:
      'Zaczniemy czytać po zatwierdzeniu; odpowiedź pojawi się tutaj. Mając plik produktowy, nie odwiedzamy już stron produktów.',
    addressOf: { feed: 'Adres pliku produktowego', sitemap: 'Adres mapy witryny' },
    send: { feed: 'Zgłoś plik', sitemap: 'Zgłoś mapę witryny' },
    states: { open: 'Czeka na zatwierdzenie', approved: 'Zatwierdzono', declined: 'Odrzucono' },
  },

  refusals: {
    shopAddress: 'To nie jest adres sklepu. Wpisz go tak: www.sklep.example.',
    fileAddress: 'Podaj pełny publiczny adres bez loginu, na przykład https://www.sklep.example/feed.xml.',
    paths: `Wpisz po jednej ścieżce w linii, na przykład /outlet/, albo adres w swojej witrynie. Może ich być do ${f.mostExcluded}.`,
    delay: 'Podaj przerwę jako liczbę sekund, od 0 do równowartości tygodnia.',
    unconfirmed:
      'Nic się nie zmieniło. Do tego musimy zobaczyć kod w Twoim robots.txt, a teraz nie możemy go odczytać.',
    currency: 'Podaj walutę trzema literami, np. PLN.',
    noFile: 'Wybierz plik do sprawdzenia.',
    tooLarge: `Plik jest za duży. Limit to ${f.uploadSize}, a po rozpakowaniu ${f.unpackedSize}. Spakuj go gzipem albo sprawdź jego część.`,
    busy: 'Zbyt wiele żądań. Spróbuj ponownie za kilka minut.',
    form: 'Nie udało się odczytać formularza. Wróć i spróbuj ponownie.',
  },
});
