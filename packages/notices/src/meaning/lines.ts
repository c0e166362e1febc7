import type { Mode } from '../notice.ts';
import { type WordingRules, modeByRules } from '../rules.ts';
import { knownLines } from './known-lines.ts';
import {
  ADVICE,
  FILLER,
  JOINING,
  LINE_WORD,
  LINE_WORD_AFTER,
  LIST_LABEL,
  MODE_WORDS,
  NOT_AFTER_A_LINE,
  REPLACEMENT,
} from './line-words.ts';

interface Mention {
  line: string;
  mode: Mode | undefined;
}

const START = String.raw`(?<![\p{L}\d])`;
const END = String.raw`(?![\p{L}\d])`;

/** 4, 119, 500T, M1, E-2, ZM1 or Z, and never the start of a date, an hour or a decimal. */
const NAME = String.raw`(?:(?:[A-Z]{1,3}-?)?\d{1,3}[A-Z]?|[A-HJ-Z])${END}(?![.:]\d|-(?![A-Z]{1,3}\d)\p{L}|-\d{1,2}-\d|/\d\d?/\d{4})`;

const MODE_WORD = MODE_WORDS.map(([, words]) => words).join('|');
const MODE_PATTERNS = MODE_WORDS.map(
  ([mode, words]) => [mode, new RegExp(`${START}(?:${words})${END}`, 'iu')] as const,
);

const LEAD_WORD = String.raw`(?:${LINE_WORD}|${MODE_WORD})(?:(?<=\.)|${END})`;
const LEAD = new RegExp(String.raw`${START}${LEAD_WORD}(?: (?:${LEAD_WORD}|${FILLER})){0,4} ?:?\s?`, 'giu');
const TRAIL = new RegExp(` (?:lines?${END}|${LINE_WORD_AFTER})`, 'giu');
const SEPARATOR = new RegExp(String.raw`(?: ?\([^()\n]{1,80}\))?(?: ?[,;/&] ?| )(?:(?:${JOINING}) )?`, 'iuy');
const RANGE_END = new RegExp(String.raw`[-–]([A-Z]{0,3}\d{1,3})${END}(?![.:]\d)`, 'uy');
/** English names a line before the word: "the Red and Blue lines". */
const ENGLISH_TRAIL = /^ lines?$/iu;
const DISQUALIFIER = new RegExp(
  String.raw`\.? ?(?:${NOT_AFTER_A_LINE})${END}|(?<=\d) May\b(?! \p{L})`,
  'iuy',
);

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;

  return pattern.exec(text);
}

function modeIn(text: string): Mode | undefined {
  return MODE_PATTERNS.find(([, pattern]) => pattern.test(text))?.[0];
}

/** Finds the lines that a notice names, by the source's own pattern for a line's name if it has one. */
export function lineFinder(rules: WordingRules = {}) {
  const known = knownLines(rules);
  const usual = rules.lines ? `(?:${rules.lines})${END}(?![.:]\\d)` : NAME;
  const worded = known.wordPattern && `(?:${known.wordPattern})${END}`;
  const name = new RegExp(`[„"“]?(${worded ? `${worded}|` : ''}${usual})["”]?`, 'uy');

  /** The names listed from `index` on, and where the list ends. */
  function listAt(text: string, index: number): { names: string[]; end: number } {
    const names: string[] = [];
    let end = index;

    for (let found; (found = matchAt(name, text, index));) {
      const rangeEnd = matchAt(RANGE_END, text, index + found[0].length);
      const range = rangeEnd && known.range(found[1]!, rangeEnd[1]!);
      const after = index + found[0].length + (range ? rangeEnd[0].length : 0);
      // In "LINII 4 Z POWODU" and "linii 4 W związku", the letter is a word.
      const isWord = /^\p{L}$/u.test(found[1]!) && /^ \p{L}/u.test(text.slice(after, after + 2));
      const shouted = /^ \p{Lu}{2}/u.test(text.slice(after, after + 3));
      if (matchAt(DISQUALIFIER, text, after) || (isWord && (shouted || index === end + 1))) break;

      names.push(...(range ?? [found[1]!]));
      end = after;
      const separator = matchAt(SEPARATOR, text, end);
      if (!separator) break;
      index = end + separator[0].length;
    }

    return { names, end };
  }

  /** The names, if the text holds nothing else. */
  function wholeList(text: string): string[] {
    const { names, end } = listAt(text, 0);

    return /^[ .:]*$/.test(text.slice(end)) ? names : [];
  }

  function mentionsIn(sentence: string): Mention[] {
    const led = [...sentence.matchAll(LEAD)].flatMap((lead) =>
      listAt(sentence, lead.index + lead[0].length).names.map((line) => ({ line, mode: modeIn(lead[0]) })),
    );
    const trailed = [...sentence.matchAll(TRAIL)].flatMap((trail) => {
      const words = sentence.slice(Math.max(0, trail.index - 80), trail.index).split(' ');
      const lists = words.map((_, first) => wholeList(words.slice(first).join(' ')));
      const names =
        /^ (\p{L}+ )?hat(te|s)?$/iu.test(trail[0]) && !/numaralı|no'?lu/i.test(trail[0]) ? [] : lists;

      return (names.find((list) => list.length > 0) ?? [])
        .filter((line) => !ENGLISH_TRAIL.test(trail[0]) || (/\p{L}/u.test(line) && known.has(line)))
        .map((line) => ({ line, mode: modeIn(trail[0]) }));
    });

    return [...led, ...trailed].filter(({ line }) => line !== REPLACEMENT);
  }

  function mentionsInText(text: string): Mention[] {
    const mentions: Mention[][] = [];
    let announcesList = text.includes(':\n');
    let advising = false;

    for (const paragraph of text.split('\n')) {
      // A list may stand on a line of its own, under a sentence that announces it.
      const alone = announcesList ? wholeList(paragraph) : [];
      // Advice that ends in a colon goes on through the short lines below it.
      if (advising && paragraph.length < 60) continue;

      mentions.push(alone.map((line) => ({ line, mode: undefined })));
      for (const sentence of paragraph.split(/(?<=[\p{L}\d]{3}[.!]|\d\.| \.) (?=\p{Lu})/u)) {
        const named = ADVICE.test(sentence) ? [] : mentionsIn(sentence);

        mentions.push(named);
        announcesList ||= named.length > 0;
      }
      advising = paragraph.endsWith(':') && ADVICE.test(paragraph);
    }

    return mentions.flat();
  }

  /** The lines of a title that does nothing but list them, such as "Utrudnienia w komunikacji: 189, N22". Else null. */
  function listedIn(title: string): string[] | null {
    const [, label = '', list = ''] = /^([^\d:]+): ?([^:]*)$/.exec(title) ?? [];
    if (!LIST_LABEL.test(label)) return null;

    // Such a list is made by a machine. It may be empty, or hold names that no sentence would give away, such as WKD.
    const items = list.split(/, ?/).filter(Boolean);
    const named = wholeList(list);
    const isMachineMade =
      /komunikacji$|lines$/i.test(label) || items.some((item) => wholeList(item).length > 0);

    if (isMachineMade && !rules.lines && items.every((item) => /^(?!\d+-\d)[A-Z\d][A-Z\d-]{0,4}$/.test(item)))
      return items;

    return named.length > 0 ? named : null;
  }

  /**
   * "M1: no trains" and "4, 15 – objazd". With no such mark, as in "R1 Odwołany pociąg", a name counts if the operator
   * has that line. Where its lines are unknown, the headline must speak of vehicles, and a number must lead a label.
   */
  function openingOf(title: string): Mention[] {
    const { names, end } = listAt(title, 0);
    const rest = title.slice(end);
    const isLabel = /^(: | [-–] \D)/.test(rest);
    // "3 trains are late" counts things, and "Red tape" is no line.
    const standsAlone = (line: string) =>
      /^\p{L}.*\d/u.test(line) ||
      (/^ \p{Lu}/u.test(rest) && (/^[^:.]{1,40}: /.test(rest) || (/\d/.test(line) && !!known.has(line))));
    const counts = (line: string) => standsAlone(line) && (known.has(line) ?? modeIn(rest) !== undefined);

    return names.filter((line) => isLabel || counts(line)).map((line) => ({ line, mode: undefined }));
  }

  /** `superseded` is the text with its struck-out passages, which counts only when nothing else names a line. */
  function affected(notice: { title: string; headline?: string; text: string; superseded?: string }) {
    const { title, headline = title, text, superseded = '' } = notice;
    const current = [...openingOf(headline), ...mentionsIn(title), ...mentionsInText(text)];
    const mentions = current.length > 0 ? current : mentionsInText(superseded);
    const listed = listedIn(title);
    const lines = listed?.length ? listed : mentions.map((mention) => mention.line);

    const spoken = new Map(
      mentions.flatMap(({ line, mode }) => (mode ? [[line, mode] as const] : [])).reverse(),
    );
    const modes = lines.flatMap((line) => modeByRules(rules, known.spelt(line)) ?? spoken.get(line) ?? []);
    // With no better clue, a mode in the opening words will do, unless it is part of a stop's name.
    const opening = `${title} ${(superseded || text).slice(0, 200)}`.replace(
      /Metro \p{Lu}\p{L}|stacji metra/gu,
      '',
    );

    return {
      lines: [...new Set(lines.map(known.spelt))],
      modes: [...new Set(modes.length > 0 ? modes : [modeIn(opening) ?? []].flat())],
    };
  }

  /** Whether a notice could name a line in this way. */
  const isName = (text: string) => listedIn(`Lines: ${text}`)?.join() === text;

  return { affected, listedIn, isName };
}
