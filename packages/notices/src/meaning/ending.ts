import {
  ALL_CLEAR,
  COURTESY,
  GOES_ON,
  NOT_YET,
  OVER,
  OVER_AS_LABEL,
  RESTORED,
  RUNNING_AGAIN,
  TIMETABLED,
} from './ending-words.ts';
import { LINE_WORD } from './line-words.ts';
import { lineFinder } from './lines.ts';

/** A notice's text is often a log: a time, then what was true at that time. */
interface Update {
  minute: number | null;
  text: string;
}

const LABEL = String.raw`^[\s[(*]*(?:${OVER_AS_LABEL})(?:\s*[:.!\])*|]|\s+[-–—]|$)[\s:.!*|–—-]*`;
const OPENING_LABEL = new RegExp(LABEL, 'iu');
const CLOSING_LABEL = new RegExp(String.raw`(?:[[(]|[-–—] )(?:${OVER}|ended|cleared|beendet)[\]).!]*$`, 'iu');
const OPENING_WORD = new RegExp(String.raw`^(?:${OVER})(?!\p{L})\s*`, 'iu');
const OPENING_ALL_CLEAR = new RegExp(String.raw`^(?:${ALL_CLEAR})(?!\p{L})`, 'iu');
/** "Line 2: Trains are running again, normal service has resumed." */
const LINES_ALL_CLEAR = new RegExp(
  String.raw`^(?:(?:${LINE_WORD}) )?\S{1,12}: (?:(?:${RUNNING_AGAIN})[,.] )?(?:${ALL_CLEAR})[.!]?$`,
  'iu',
);
const OPENING_RESTORED = new RegExp(`^${RESTORED}`, 'iu');

const UPDATE_LABEL = /^(?:aktualizacja|update|aktualisierung|güncelleme)[\s:.–-]*/iu;
const STAMP =
  /^[[(]?(?:\d\d?\.\d\d\.\d{4},? )?(?:godz[.:]* ?)?([01]?\d|2[0-3])[:.]([0-5]\d)(?![.:]?\d)[\]):.\s–-]*/iu;
const NAMES_A_TIME =
  /\d[:.]\d\d|godz|jutr|\d \p{L}+ \d{4}|(?:^| )(?:od|o|około|ok\.|w dniu|at|by|from|ab|um) \d/iu;

const MINUTES_A_DAY = 24 * 60;

const { affected } = lineFinder();
const linesIn = (text: string) => affected({ title: '', text }).lines;

/** The headline as it read before the source marked it as over. */
export function withoutEndMark(headline: string): string {
  return headline.replace(OPENING_LABEL, '').replace(OPENING_WORD, '').replace(CLOSING_LABEL, '').trim();
}

function headlineSaysEnded(written: string): boolean {
  const headline = written.replace(UPDATE_LABEL, '');

  if (OPENING_LABEL.test(headline) || CLOSING_LABEL.test(headline)) return true;
  if (LINES_ALL_CLEAR.test(headline) && linesIn(headline.replace(/^(\S+):/, 'line $1:')).length > 0)
    return true;
  if (NOT_YET.test(headline) || GOES_ON.test(headline)) return false;

  return OPENING_WORD.test(headline) || (OPENING_ALL_CLEAR.test(headline) && !NAMES_A_TIME.test(headline));
}

function updatesIn(text: string): Update[] {
  const updates: Update[] = [];

  for (const written of text.split('\n')) {
    const line = written.replace(UPDATE_LABEL, '');
    const stamp = STAMP.exec(line);
    const last = updates.at(-1);

    if (stamp)
      updates.push({ minute: Number(stamp[1]) * 60 + Number(stamp[2]), text: line.slice(stamp[0].length) });
    else if (last) last.text = last.text ? `${last.text}\n${line}` : line;
    else if (line) updates.push({ minute: null, text: line });
  }

  return updates;
}

/** Operators add updates at the top or at the bottom, and past midnight, so the times decide which end is new. */
function newestOf(updates: Update[]): Update | undefined {
  const [first, last] = [updates.find((update) => update.minute !== null), updates.at(-1)];
  if (!first || !last) return updates[0];

  const ahead = (last.minute! - first.minute! + MINUTES_A_DAY) % MINUTES_A_DAY;

  return ahead < MINUTES_A_DAY / 2 ? last : first;
}

function isAllClear({ minute, text }: Update): boolean {
  const opening = OPENING_ALL_CLEAR.exec(text) ?? (minute === null ? null : OPENING_RESTORED.exec(text));
  if (!opening) return false;

  const [line = '', ...below] = text.slice(opening[0].length).split('\n');
  // "Koniec utrudnień" with an hour after it is a forecast.
  if (NAMES_A_TIME.test(line.split(/[.!] \p{Lu}/u)[0]!) || NOT_YET.test(line) || GOES_ON.test(text))
    return false;

  // The end of one line's trouble is not the end of another's.
  const cleared = linesIn(text.split(/[.\n]/)[0]!);
  if (cleared.length > 0 && linesIn(text).length > cleared.length) return false;
  if (/^ ?([.!]|$|w kursowaniu|na cał)/iu.test(line)) return true;

  // "Koniec utrudnień na odcinku…" clears everything only if nothing else still stands.
  return !/\p{L}{4}[.!] \p{Lu}|[,;]/u.test(line) && below.every((paragraph) => COURTESY.test(paragraph));
}

function textSaysEnded(text: string): boolean {
  const updates = updatesIn(text);
  const newest = newestOf(updates);
  if (!newest || TIMETABLED.test(text)) return false;

  // Words above the first time are either the opening report or the last word.
  const [top] = updates;
  if (top && top !== newest && top.minute === null) {
    if (GOES_ON.test(top.text)) return false;
    // With no full stop, they are the label of the time below.
    if (/[.!]/.test(top.text) && isAllClear(top)) return true;
  }

  return isAllClear(newest);
}

/**
 * Whether the operator says that the trouble is over. Doubt means no: a wrong "all clear" strands riders,
 * while a missed one still reaches them as an update in the operator's words. Give it no struck-out text.
 */
export function saysEnded(
  notice: { headlines: string[]; summary: string; text: string },
  ownMark?: string,
): boolean {
  const { headlines, summary, text } = notice;
  const own = ownMark ? new RegExp(ownMark, 'iu') : null;

  return (
    headlines.some(headlineSaysEnded) ||
    [summary, text].some(
      (words) => OPENING_LABEL.test(words) && !/^[^\p{L}]*\p{L}+[\s:–-]*\d/u.test(words),
    ) ||
    textSaysEnded(text) ||
    [...headlines, summary, text].some((words) => own?.test(words))
  );
}
