import { counter } from '../formats.ts';
import type { transit as english } from './en.ts';
import { tripList } from './trip-list.ts';

const count = counter('pl');
const vehicles = (n: number) => count(n, { one: '# pojazd', few: '# pojazdy', other: '# pojazdów' });

export const transit: typeof english = {
  disruptions: {
    stalled: {
      title: 'Ruch wstrzymany',
      text: (f) => `Postój do ${f.minutes} min w pobliżu przystanku ${f.place} (${vehicles(f.count)}).`,
    },
    gap: {
      title: 'Długa przerwa między pojazdami',
      text: (f) =>
        `Brak pojazdu${f.place ? ` w kierunku ${f.place}` : ''} od ${f.minutes} min. Planowane kursy: ${f.count}.`,
    },
    late: {
      title: 'Duże opóźnienia',
      text: (f) => `Opóźnienia około ${f.minutes} min (${vehicles(f.count)}).`,
    },
    cancelled: {
      title: 'Odwołane kursy',
      text: (f) =>
        `Kursy oznaczone jako odwołane (${f.count})${tripList(f, 'pl', (time, { from, towards }) => `${time} z przystanku ${from} w kierunku ${towards}`)}.`,
    },
  },

  stops: {
    title: 'Przystanki',
    lead: 'Znajdź przystanek i zobacz najbliższe odjazdy.',
    search: 'Nazwa przystanku',
    none: 'Nie znaleziono przystanków',
    nearMe: 'W pobliżu',
    nearest: 'Najbliżej Ciebie',
    private: 'Twoje położenie jest używane tylko na tym urządzeniu i nigdzie go nie wysyłamy.',
    noPosition:
      'Położenie jest niedostępne. Zezwól na nie w ustawieniach przeglądarki albo szukaj po nazwie.',
    favourites: 'Ulubione',
    favourite: 'Ulubiony',
    departures: 'Odjazdy',
    noDepartures: 'Rozkład nie przewiduje stąd odjazdów w najbliższym tygodniu.',
    timetableEnded: 'Nasz rozkład tego przewoźnika wygasł, więc nie wiemy, co stąd odjeżdża.',
    stale: (when) => `Ostatnie dane na żywo: ${when}. Pokazujemy godziny z rozkładu.`,
    status: {
      predicted: 'Na żywo',
      scheduled: 'Rozkład',
      cancelled: 'Odwołany',
      skipped: 'Nie zatrzyma się',
    },
    now: 'Teraz',
    likely: (from, to) => `zapewne ${from}–${to}`,
    every: (span) => `mniej więcej co ${span}`,
    towards: (place) => `Kierunek ${place}`,
    vehicle: 'W drodze',
    predictors: { ours: 'Nasze prognozy', operator: 'Prognozy przewoźnika' },
    score: (share, error) => `ostatnio ${share} trafnych, średni błąd ${error}`,
    served: 'pokazywane tutaj',
  },

  map: {
    title: 'Mapa na żywo',
    vehicles,
    none: 'Żaden pojazd nie podaje teraz swojej pozycji.',
    latest: 'Najbardziej opóźnione',
    operator: 'Przewoźnik',
    zoomIn: 'Przybliż',
    zoomOut: 'Oddal',
    delays: {
      early: 'Przed czasem',
      onTime: 'Punktualnie',
      late: 'Ponad 5 min',
      veryLate: 'Ponad 10 min',
      unknown: 'Brak danych',
    },
  },

  lines: {
    title: 'Linie',
    lead: 'Punktualność każdej linii w ostatnich 24 godzinach.',
    line: (name) => `Linia ${name}`,
    search: 'Numer lub nazwa linii',
    none: 'Nie znaleziono linii',
    noneText: 'Linie pojawią się tu po wczytaniu rozkładu jazdy.',
    unknown: 'Brak danych',
    cancelled: 'Kursy odwołane',
    neverSeen: 'Kursy niezaobserwowane',
    noCoverage: 'Kursy bez danych na żywo',
    outOf: (part, whole) => `${part} z ${whole}`,
    unmeasured: 'Brak pomiarów',
    early: 'Przed czasem',
    onTime: 'Punktualnie',
    late: 'Z opóźnieniem',
    onTimeMeans:
      'Punktualnie, czyli najwyżej 1 minutę przed czasem lub 5 minut po czasie. Liczą się tylko kursy, które widzieliśmy na trasie.',
    delay: 'Średnie opóźnienie',
    wait: 'Średnie oczekiwanie',
    arrivals: 'Zmierzone przyjazdy',
    punctuality: 'Punktualność',
    headway: 'Odstęp między pojazdami',
    meanHeadway: 'Średni',
    longestHeadway: 'Najdłuższy',
    onMap: 'Na mapie',
  },
};
