import { createHash } from 'node:crypto';

const STAMP = String.raw`(?:[\d\s.:,/T+-]|godz\.?|r\.|at\b|um\b|uhr|[ap]m\b|z\b)*`;

/** What differs from one load of a page to the next while the notice stays the same. */
const RESTLESS = [
  // A labelled clock, such as "Stan na 02.01.2027, godz. 14:05".
  String.raw`(?:stan na(?: dzień)?|aktualny czas|czas serwera|dziś jest|wygenerowano|odświeżono|ostatnia aktualizacja|last (?:updated|refreshed|checked)|generated|current time|as of|stand:|son güncelleme)${STAMP}`,
  String.raw`(?:\d{1,4}[./-]\d\d?[./-]\d{1,4}[ ,T]{1,2})?\b\d\d?:\d\d:\d\d(?:\.\d+)?z?`,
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
