import { lineFinder } from '../meaning/lines.ts';
import { digest } from './fingerprint.ts';
import { type Paragraph, paragraphsOf } from './paragraphs.ts';
import { sanitise } from './sanitise.ts';

/** What a source's entries end with. It is carried from one poll to the next. */
export interface FooterMemory {
  /** For each recent entry, oldest first: its key, then a digest of each of its last paragraphs. */
  endings: [string, ...string[]][];
  /** Digests of the paragraphs that ended more than one entry. */
  repeated: string[];
}

export const NO_FOOTERS: FooterMemory = { endings: [], repeated: [] };

const KEPT = { endings: 40, paragraphs: 12, repeated: 200 };

/** Marks of matter that is about the publisher and not about the journey. */
const TECHNICAL =
  /©|copyright|all rights|wszelkie prawa|https?:|www\.|\S@\S|\btel\b|infolini|kontakt|contact|hotline|facebook|twitter|instagram|newsletter|subscribe|subskryb|follow us|obserwuj|śledź|udostępnij|drukuj|share this|pobierz aplikac|download (?:our|the) app|źródło|source:|biuro prasowe|rzecznik|press office|impressum|appeared first on|pochodzi z serwisu|wygenerowan|generated|cookies|privacy|prywatności/iu;

/** Marks of something a rider acts on. */
const FACTUAL =
  /kursuj|kursowa|honor|objazd|zamkni|wstrzym|odwoł|opóźni|zastępcz|przywr|wznow|nieczynn|obowiązuj|ważn[ey]|zwrot|koniec|zakończ|korzystanie z (?:komunikacji|lini|autob|tramw|metra)|accepted|valid|refund|cancel|closed|divert|diversion|detour|delayed|suspend|replacement|resum|not (?:stop|run|call)|umleitung|gesperrt|ersatz|entfäll|gültig|iptal|kapalı/iu;

const HOUR_OR_DAY = /\d[:.]\d\d(?!\d)/;

const { affected } = lineFinder();

export function speaksOfService(text: string): boolean {
  return FACTUAL.test(text) || affected({ title: '', text }).lines.length > 0;
}

export function carriesFacts({ text, current }: Pick<Paragraph, 'text' | 'current'>): boolean {
  return text !== current || speaksOfService(text) || (HOUR_OR_DAY.test(text) && !TECHNICAL.test(text));
}

/** WordPress signs each entry with that entry's own title. */
function keyOf({ text }: Paragraph): string {
  return digest(
    /^(The post|Artykuł) .* (appeared first on|pochodzi z serwisu) .*$/.exec(text)?.[2] ?? text,
  ).slice(0, 10);
}

/** Drops `footer`, the last paragraphs of the markup, except for any that carry facts. */
function withoutParagraphs(html: string, kept: Paragraph[], footer: Paragraph[]): string {
  const last = kept.at(-1);
  if (!last || footer.every(carriesFacts)) return html;

  const facts = footer.filter(carriesFacts).map(({ start, end, text, current }) => {
    const words = html.slice(start, end);

    return text === current ? `<p>${sanitise(words, null)}</p>` : `<p><s>${sanitise(words, null)}</s></p>`;
  });

  // Sanitising again closes the tags that the cut left open.
  return sanitise(html.slice(0, last.end), null) + facts.join('');
}

/** For a footer that a source's own rule marks out. Both parts are sanitised markup. */
export function withoutMarkedFooter(body: string, footer: string): string {
  const paragraphs = paragraphsOf(footer);

  // A page that lacks its footer has a last rule all the same, with the notice's own words below it.
  return paragraphs.some(carriesFacts) || paragraphsOf(body).length === 0 ? body + footer : body;
}

/** A repeated ending is a footer only from a rule or from technical matter on: operators repeat advice too. */
export function withoutLearnedFooter(html: string, memory: FooterMemory): string {
  if (memory.repeated.length === 0) return html;

  const paragraphs = paragraphsOf(html);
  const ownUpTo = paragraphs.findLastIndex((paragraph) => !memory.repeated.includes(keyOf(paragraph)));
  const repeated = (index: number) => index > Math.max(ownUpTo, 0);

  const rule = paragraphs.findLastIndex((paragraph, index) => repeated(index) && paragraph.afterRule);
  const technicalFrom =
    paragraphs.findLastIndex(({ text }, index) => !repeated(index) || !TECHNICAL.test(text)) + 1;
  const cut = rule > 0 ? rule : technicalFrom;

  return withoutParagraphs(html, paragraphs.slice(0, cut), paragraphs.slice(cut));
}

/** `key` tells entries apart, so that an entry's own revisions do not look like repetition. */
export function learnFooters(memory: FooterMemory, entries: { key: string; html: string }[]): FooterMemory {
  const endings = new Map(memory.endings.map(([key, ...digests]) => [key, digests]));

  for (const { key, html } of entries.slice(0, KEPT.endings)) {
    endings.delete(key);
    endings.set(key, [...new Set(paragraphsOf(html).slice(1).slice(-KEPT.paragraphs).map(keyOf))]);
  }

  const all = [...endings.values()].flat();
  const repeated = all.filter((paragraph, index) => all.indexOf(paragraph) !== index);

  return {
    endings: [...endings].slice(-KEPT.endings).map(([key, digests]) => [key, ...digests]),
    repeated: [...new Set([...repeated, ...memory.repeated])].slice(0, KEPT.repeated),
  };
}
