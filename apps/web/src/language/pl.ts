import type { Words } from './en.ts';
import { shop } from './shop/pl.ts';
import { notices } from './notices/pl.ts';
import { transit } from './transit/pl.ts';
import { alerts } from './alerts/pl.ts';

export const pl: Words = {
  name: 'Polski',
  nav: { prices: 'Ceny', notices: 'Komunikaty', map: 'Mapa', lines: 'Linie', alerts: 'Alerty' },

  site: {
    menu: 'Menu główne',
    language: 'Język',
    apply: 'OK',
    needsScript: 'Ta strona wymaga JavaScriptu',
    trail: 'Jesteś tutaj',
    skip: 'Przejdź do treści',
    simulated: 'To wersja demo. Wszystkie sklepy, ceny, komunikaty i pojazdy są symulowane.',
    bots: 'Dla właścicieli witryn',
    merchants: 'Dla sklepów',
    console: 'Konsola',
    licence: 'Licencja',
    welcome: 'Jeszcze nic tu nie ma',
    welcomeText:
      'Ta witryna nie ma jeszcze źródeł. Jeśli ją prowadzisz, otwórz konsolę i wklej adres sklepu, kanału komunikatów lub danych GTFS.',
    openConsole: 'Otwórz konsolę',
  },

  state: {
    loading: 'Wczytywanie…',
    failed: 'Nie udało się wczytać',
    failedText: 'Sprawdź połączenie i spróbuj ponownie.',
    retry: 'Spróbuj ponownie',
    outdated: 'Brak połączenia. Dane mogą być nieaktualne.',
    missing: 'Pod tym adresem nic nie ma',
    missingText: 'Link może być błędny albo strona już nie istnieje.',
    home: 'Przejdź na stronę główną',
    more: 'Pokaż więcej',
    noData: 'Brak danych z tego okresu.',
    chartKeys: 'Użyj strzałek, aby odczytać wartości.',
    period: 'Okres',
    hours: (n) => `${n} godz.`,
    days: (n) => `${n} dni`,
    year: 'Rok',
  },

  ...shop,
  ...notices,
  ...transit,
  ...alerts,
};
