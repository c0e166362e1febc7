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
    stops: 'Według przystanków',
    stop: 'Przystanek',
    onMap: 'Na mapie',
  },
};
