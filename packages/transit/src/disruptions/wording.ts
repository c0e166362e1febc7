import type { Language } from '@mannerly/text';
import type { DisruptionKind, Facts } from './findings.ts';

const MOST_TRIPS_NAMED = 5;

/** The facts as text in one language. `many` is whether there is more than one of what was counted. */
interface Shown {
  count: string;
  many: boolean;
  minutes: string;
  place: string | null;
}

interface Words {
  line(name: string): string;
  /** `seen` goes into the sentence `now` or `earlier`. */
  kinds: Record<DisruptionKind, { active: string; over: string; seen(facts: Shown): string }>;
  now(seen: string): string;
  earlier(seen: string): string;
  trip(time: string, from: string, towards: string): string;
  more(count: string): string;
  ours(operator: string): string;
  theirs(operator: string): string;
}

const WORDS: Record<Language, Words> = {
  en: {
    line: (name) => `Line ${name}`,
    kinds: {
      stalled: {
        active: 'at a standstill',
        over: 'no longer at a standstill',
        seen: ({ count, many, minutes, place }) =>
          `${count} ${many ? 'vehicles standing, one' : 'vehicle standing,'} for ${minutes} minutes near ${place}`,
      },
      gap: {
        active: 'a long gap between vehicles',
        over: 'the long gap is over',
        seen: ({ count, minutes, place }) =>
          `no vehicle${place ? ` towards ${place}` : ''} for ${minutes} minutes, where ${count} were scheduled`,
      },
      late: {
        active: 'running very late',
        over: 'no longer running very late',
        seen: ({ count, many, minutes }) =>
          `delays of about ${minutes} minutes across ${count} ${many ? 'vehicles' : 'vehicle'}`,
      },
      cancelled: {
        active: 'trips cancelled',
        over: 'no more cancelled trips',
        seen: ({ count, many }) => `${count} ${many ? 'trips' : 'trip'} marked as cancelled`,
      },
    },
    now: (seen) => `We see ${seen}.`,
    earlier: (seen) => `Earlier we saw ${seen}.`,
    trip: (time, from, towards) => `${time} from ${from} towards ${towards}`,
    more: (count) => `and ${count} more`,
    ours: (operator) => `This is our own measurement, not an announcement by ${operator}.`,
    theirs: (operator) => `This is from the realtime data of ${operator}.`,
  },

  pl: {
    line: (name) => `Linia ${name}`,
    kinds: {
      stalled: {
        active: 'ruch wstrzymany',
        over: 'ruch wznowiony',
        seen: ({ count, minutes, place }) =>
          `postój od ${minutes} min w pobliżu przystanku ${place} (pojazdy: ${count})`,
      },
      gap: {
        active: 'długa przerwa między pojazdami',
        over: 'koniec długiej przerwy',
        seen: ({ count, minutes, place }) =>
          `brak pojazdu${place ? ` w kierunku ${place}` : ''} od ${minutes} min (planowane kursy: ${count})`,
      },
      late: {
        active: 'duże opóźnienia',
        over: 'koniec dużych opóźnień',
        seen: ({ count, minutes }) => `opóźnienia około ${minutes} min (pojazdy: ${count})`,
      },
      cancelled: {
        active: 'odwołane kursy',
        over: 'nie ma już odwołanych kursów',
        seen: ({ count, many }) => (many ? `odwołane kursy (${count})` : 'odwołany kurs'),
      },
    },
    now: (seen) => `Widzimy ${seen}.`,
    earlier: (seen) => `Wcześniej widzieliśmy ${seen}.`,
    trip: (time, from, towards) => `${time} z przystanku ${from} w kierunku ${towards}`,
    more: (count) => `i jeszcze ${count}`,
    ours: (operator) => `To nasz własny pomiar, a nie komunikat przewoźnika ${operator}.`,
    theirs: (operator) => `Według danych na żywo przewoźnika ${operator}.`,
  },

  tr: {
    line: (name) => `Hat ${name}`,
    kinds: {
      stalled: {
        active: 'araçlar ilerlemiyor',
        over: 'araçlar yeniden ilerliyor',
        seen: ({ count, many, minutes, place }) =>
          `${count} araç bekliyor; ${many ? 'biri ' : ''}${place} yakınında, ${minutes} dakikadır`,
      },
      gap: {
        active: 'araçlar arasında uzun boşluk',
        over: 'uzun boşluk sona erdi',
        seen: ({ count, minutes, place }) =>
          `${place ? `${place} yönünde ` : ''}${minutes} dakikadır araç yok; ${count} sefer planlanmıştı`,
      },
      late: {
        active: 'büyük gecikme',
        over: 'büyük gecikme sona erdi',
        seen: ({ count, minutes }) => `${count} araç yaklaşık ${minutes} dakika gecikmeli`,
      },
      cancelled: {
        active: 'iptal edilen seferler',
        over: 'iptal edilen sefer kalmadı',
        seen: ({ count }) => `${count} sefer iptal edildi`,
      },
    },
    now: (seen) => `${seen}.`,
    earlier: (seen) => `Daha önceki durum: ${seen}.`,
    trip: (time, from, towards) => `${time}, ${from} kalkışlı, ${towards} yönü`,
    more: (count) => `ve ${count} sefer daha`,
    ours: (operator) => `Bu bizim ölçümümüzdür, ${operator} duyurusu değildir.`,
    theirs: (operator) => `Kaynak: ${operator} canlı verileri.`,
  },
};

function tripList({ trips = [], timeZone }: Facts, language: Language): string {
  const words = WORDS[language];
  const unnamed = trips.length - MOST_TRIPS_NAMED;
  const named = trips.slice(0, MOST_TRIPS_NAMED).map(({ departsAt, from, towards }) => {
    const time = new Date(departsAt).toLocaleTimeString(language, { timeStyle: 'short', timeZone });

    return words.trip(time, from, towards);
  });

  return [...named, ...(unnamed > 0 ? [words.more(unnamed.toLocaleString(language))] : [])].join('; ');
}

export interface Worded {
  line: string;
  operator: string;
  kind: DisruptionKind;
  status: 'active' | 'ended' | 'expired';
  facts: Facts;
}

export function wordsFor({ line, operator, kind, status, facts }: Worded, language: Language) {
  const words = WORDS[language];
  const { count, minutes, place } = facts;

  const seen = words.kinds[kind].seen({
    count: count.toLocaleString(language),
    many: count !== 1,
    minutes: (minutes ?? 0).toLocaleString(language),
    place,
  });
  const sentence = words[status === 'active' ? 'now' : 'earlier'](
    [seen, tripList(facts, language)].filter(Boolean).join(': '),
  );

  return {
    title: `${words.line(line)}: ${words.kinds[kind][status === 'ended' ? 'over' : 'active']}`,
    body: `${sentence} ${words[kind === 'cancelled' ? 'theirs' : 'ours'](operator)}`,
  };
}
