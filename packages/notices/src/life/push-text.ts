import type { PushText } from '@mannerly/alerts';
import { LANGUAGES, type Language } from '@mannerly/text';
import { saysEnded } from '../meaning/ending.ts';
import type { Notice } from '../notice.ts';
import { currentText, paragraphsOf } from '../text/paragraphs.ts';
import type { NoticeEvent } from './life-cycle.ts';
import { comingPeriod } from './timing.ts';

const OVER_MARK = '✅';

const ENGLISH = {
  locale: 'en-GB',
  unlisted: (operator: string) => `${operator} no longer lists this notice.`,
  planned: 'Planned',
  reminder: 'Reminder',
  started: 'Starts now',
  rescheduled: 'New dates',
  from: (time: string) => `from ${time}`,
  until: (time: string) => `until ${time}`,
  openEnded: 'until further notice',
};

const WORDS: Record<Language, typeof ENGLISH> = {
  en: ENGLISH,
  pl: {
    locale: 'pl',
    unlisted: (operator) => `${operator} nie publikuje już tego komunikatu.`,
    planned: 'Planowane',
    reminder: 'Przypomnienie',
    started: 'Od teraz',
    rescheduled: 'Nowy termin',
    from: (time) => `od ${time}`,
    until: (time) => `do ${time}`,
    openEnded: 'do odwołania',
  },
  tr: {
    locale: 'tr',
    unlisted: (operator) => `${operator} bu duyuruyu artık yayımlamıyor.`,
    planned: 'Planlanan',
    reminder: 'Hatırlatma',
    started: 'Şimdi başlıyor',
    rescheduled: 'Yeni tarihler',
    from: (time) => `başlangıç ${time}`,
    until: (time) => `bitiş ${time}`,
    openEnded: 'ikinci bir duyuruya kadar',
  },
};

interface Occasion {
  cause: NoticeEvent['cause'];
  /** The operator's. Without it, times are in UTC and say so. */
  timeZone: string | null;
  now: Date;
}

/** Such as "Planned: from 15 Mar, 09:00 until 16 Mar, 18:00." Null if the words need no dates beside them. */
function datesLine({ status, periods }: Notice, { cause, timeZone, now }: Occasion, language: Language) {
  const reason = cause ?? (status === 'planned' ? 'planned' : null);
  if (!reason) return null;

  const words = WORDS[language];
  const { start, end } = (cause === 'rescheduled' && status !== 'planned'
    ? null
    : comingPeriod(periods, now)) ?? {
    start: null,
    end: periods.every((period) => period.end)
      ? periods
          .map((period) => period.end!)
          .toSorted()
          .at(-1)
      : null,
  };
  const format = new Intl.DateTimeFormat(words.locale, {
    day: 'numeric',
    month: 'short',
    hour: '2-digit',
    minute: '2-digit',
    ...(timeZone ? { timeZone } : { timeZone: 'UTC', timeZoneName: 'short' }),
  });
  const from = status === 'planned' && start ? `${words.from(format.format(new Date(start)))} ` : '';

  return `${words[reason]}: ${from}${end ? words.until(format.format(new Date(end))) : words.openEnded}.`;
}

/** What phones show: the operator's words, without anything struck out, and a line of ours where those would mislead. */
export function pushTextOf(notice: Notice, occasion: Occasion): PushText {
  const { headline, summary, html, status, url, operator, licence, translations } = notice;
  const text = currentText(paragraphsOf(html));
  const body = [text, summary].find((words) => words && words !== headline) ?? '';
  // A notice that ended by leaving its list still reads as trouble, so its words alone would be a false alarm.
  const isUnlisted =
    status === 'ended' && !saysEnded({ headlines: [headline], summary: summary ?? '', text });

  function worded(language: Language, theirs?: { title: string; text: string }) {
    const title = theirs?.title || headline || operator;
    if (isUnlisted) return { title: `${OVER_MARK} ${title}`, body: WORDS[language].unlisted(operator) };

    return {
      title,
      body: [datesLine(notice, occasion, language), theirs?.text || body].filter(Boolean).join('\n'),
    };
  }

  const plain = worded('en');
  const differing = LANGUAGES.map((language) => {
    const translation = translations.find((each) => each.language.toLowerCase().split('-')[0] === language);

    return [language, worded(language, translation)] as const;
  }).filter(([, each]) => each.title !== plain.title || each.body !== plain.body);

  return {
    ...plain,
    ...(differing.length > 0 && { inLanguage: Object.fromEntries(differing) }),
    url,
    source: operator,
    licence,
    about: { noticeId: notice.id, lines: notice.lines, stops: notice.stops },
  };
}
