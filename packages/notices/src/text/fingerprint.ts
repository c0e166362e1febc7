import { createHash } from 'node:crypto';

const DAY = String.raw`\d{1,4}[./-]\d\d?[./-]\d{1,4}`;
const STAMP = String.raw`(?:[\s,:]{0,3}(?:${DAY}|T?\d\d?[:.]\d\d(?::\d\d(?:\.\d+)?)?Z?|\d\d? \p{L}+ \d{4}|godz\.?|r\.|(?:at|um|uhr|[ap]m)\b)){1,6}`;
const CLOCK_LABEL =
  'stan na(?: dzień)?|aktualny czas|aktualna godzina|czas serwera|dziś jest|wygenerowano|odświeżono|zaktualizowano|aktualizacja|updated|refreshed|last checked|generated|loaded|(?:current|server) time|as of|stand:|güncelleme';

/** What differs from one load of a page to the next while the notice stays the same. */
const RESTLESS = [
  // A labelled clock, such as "Stan na 02.01.2027, godz. 14:05".
  `(?:${CLOCK_LABEL})${STAMP}`,
  // A time with seconds, unless it is when something happens.
  String.raw`(?<!(?:\b(?:o|od|do|at|from|until|to|ab|bis|um)|godz\.?|odjazd|przyjazd):? (?:${DAY},? )?)\b(?:${DAY}[ ,T]{1,2})?\d\d?:\d\d:\d\d(?:\.\d+)?z?`,
  String.raw`\b\d+ ?\p{L}+\.? (?:temu|ago|önce)\b`,
  String.raw`\bvor \d+ (?:sek|min|st|tag)\p{L}*`,
  String.raw`(?:wyświetleń|wyświetlenia|odsłon|views):? \d+|\b\d+ (?:wyświetleń|odsłon|views)`,
  // A token or a request id.
  String.raw`\b[0-9a-f][0-9a-f-]{15,}\b`,
];

const RESTLESS_PATTERN = new RegExp(RESTLESS.join('|'), 'giu');

export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 22);
}

/** For comparing only. The stored text keeps its clocks. */
export function steadyWords(text: string): string {
  return text.replace(RESTLESS_PATTERN, '').replace(/\s+/g, ' ').trim();
}
