import { counter } from '../formats.ts';
import type { shop as english } from './en.ts';

const count = counter('pl');

export const shop: typeof english = {
  shop: {
    title: 'Znajdź najniższą cenę',
    lead: 'Sprawdź, ile produkt kosztuje dziś w każdym sklepie i ile kosztował wcześniej.',
    search: 'Produkt, marka lub kod kreskowy',
    popular: 'W największej liczbie sklepów',
    results: (query) => `Wyniki dla „${query}”`,
    none: 'Nie znaleziono produktów',
    noneText: 'Wpisz mniej słów, numer modelu albo kod kreskowy.',
    empty: 'Nie ma jeszcze produktów',
    emptyText: 'Pojawią się tu w miarę odczytywania sklepów.',
    stores: (n) => count(n, { one: '# sklep', few: '# sklepy', other: '# sklepów' }),
    aboutProduct: (name, price, stores) =>
      `${name} od ${price}. Porównaj ceny (${stores}), koszty dostawy i historię cen.`,
    noPrice: 'Brak ceny',
    barcode: 'Kod kreskowy',
    best: 'Najlepsza cena teraz',
    low: 'Najniższa z 30 dni',
    offers: 'Gdzie kupić',
    noOffers: 'Żaden sklep nie oferuje teraz tego produktu.',
    goTo: 'Idź do sklepu',
    checked: (when) => `Sprawdzono ${when}`,
    stale: 'Może być nieaktualna',
    excluded: { contract: 'Z umową', outlier: 'Nietypowa cena' },
    notSold: 'Obecnie brak ofert',
    shipping: (cost) => `Dostawa ${cost}`,
    freeShipping: 'Darmowa dostawa',
    history: 'Historia cen',
    availability: {
      in_stock: 'Dostępny',
      out_of_stock: 'Niedostępny',
      preorder: 'Przedsprzedaż',
      unknown: 'Dostępność nieznana',
    },
    condition: { used: 'Używany', refurbished: 'Odnowiony' },
    watch: 'Powiadom o obniżce',
    watching: 'Obserwujesz',
    stopWatching: 'Przestań obserwować',
    notAPrice: (example) => `Wpisz cenę cyframi, na przykład ${example}.`,
    alreadyMet: (price) =>
      `Już teraz kosztuje ${price}. Powiadomimy Cię dopiero, gdy cena przekroczy Twój próg i znów spadnie.`,
    target: 'Tylko przy cenie do',
    anyDrop: 'Każda obniżka',
    atMost: (price) => `Przy cenie do ${price}`,
  },
};
