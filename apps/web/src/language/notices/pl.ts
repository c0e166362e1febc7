import type { notices as english } from './en.ts';

export const notices: typeof english = {
  notices: {
    title: 'Komunikaty o utrudnieniach',
    lead: 'Co ogłaszają przewoźnicy, ich własnymi słowami.',
    filter: 'Linia, np. 4 lub M1',
    status: { active: 'Aktualne', ended: 'Zakończone', expired: 'Wygasłe' },
    show: 'Pokaż',
    fromOperators: 'Od przewoźników',
    none: 'Brak komunikatów',
    noneText: 'Nie ogłoszono niczego, co pasuje do wyboru.',
    original: 'Przeczytaj oryginał',
    whole: 'Pokaż całość',
    less: 'Zwiń',
    updated: 'Zaktualizowano',
    allLines: 'Wszystkie linie',
    measured: 'Nasz pomiar',
    measuredText: 'Wyliczone z danych o pojazdach. To nie jest komunikat przewoźnika.',
    since: (time) => `od ${time}`,
    quiet: (operator) => `${operator}: brak nowych danych.`,
    quietSince: (when) => `Ostatni odczyt: ${when}, więc może tu czegoś brakować.`,
    quietAlways: 'Źródła nie udało się jeszcze odczytać, więc może tu czegoś brakować.',
    sources: 'Źródła danych',
  },
};
