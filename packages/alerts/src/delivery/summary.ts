import { latest } from '@mannerly/platform';
import type { Language } from '@mannerly/text';
import type { StoredEvent } from '../event.ts';

const POLISH_PLURALS = new Intl.PluralRules('pl');
const POLISH_ALERTS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'alert', few: 'alerty' };

const TITLES: Record<Language, (count: number, source: string) => string> = {
  en: (count, source) =>
    `${count.toLocaleString('en')} more ${count === 1 ? 'alert' : 'alerts'} from ${source}`,
  pl: (count, source) =>
    `${source}: jeszcze ${count.toLocaleString('pl')} ${POLISH_ALERTS[POLISH_PLURALS.select(count)] ?? 'alertów'}`,
  tr: (count, source) => `${source}: ${count.toLocaleString('tr')} bildirim daha`,
};

function licenceOf(events: StoredEvent[]): StoredEvent['push']['licence'] {
  const licences = new Map(
    events.flatMap(({ push }) => (push.licence ? [[push.licence.name, push.licence]] : [])),
  );

  return licences.size > 1 ? { name: [...licences.keys()].join(', ') } : ([...licences.values()][0] ?? null);
}

/** One push in place of these events of one source, given oldest first. It lists their titles, newest first. */
export function summaryOf(id: string, events: StoredEvent[], language: Language): StoredEvent {
  const newest = events.at(-1)!;
  const { source } = newest.push;
  const titles = events.toReversed().map(({ push }) => (push.inLanguage?.[language] ?? push).title);

  return {
    ...newest,
    id,
    // An "ended" would read as an all-clear for everything in it.
    action: 'new',
    // A subject of its own, so that it replaces neither a notice nor an earlier summary on the screen.
    subject: `summary:${id}`,
    summarises: events.length,
    push: {
      title: TITLES[language](events.length, source),
      body: [...new Set(titles)].join('\n'),
      url: null,
      source,
      licence: licenceOf(events),
    },
    expiresAt: latest(newest.expiresAt, ...events.map(({ expiresAt }) => expiresAt)),
  };
}
