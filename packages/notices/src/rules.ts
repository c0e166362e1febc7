import type { Mode } from './notice.ts';

/** How to understand a source's words. Patterns are regular expressions. */
export interface WordingRules {
  /** Matches one line's name. */
  lines?: string;
  /** For each mode, matches the names of its lines. */
  modes?: Partial<Record<Mode, string>>;
  /** Matches a headline or a text that says the trouble is over, beside the wordings already known. */
  ended?: string;
  /** No setting: the names of the lines in the operator's schedules. */
  knownLines?: string[];
}

/** The mode whose pattern under `modes` fits a line's name. */
export function modeByRules({ modes = {} }: WordingRules, line: string): Mode | undefined {
  return (Object.keys(modes) as Mode[]).find((mode) => new RegExp(`^(?:${modes[mode]})$`, 'u').test(line));
}

/** Where an entry's text is. These are CSS selectors. */
export interface TextRules {
  /** The text on an entry's own page. */
  body?: string;
  /** The text starts after the first match. */
  after?: string;
  /** The footer starts at the last match. */
  footer?: string;
  remove?: string;
}

/** Where a page's entries are. These are CSS selectors. */
export interface ListRules {
  item?: string;
  title?: string;
  date?: string;
  /** Matches only while the page has no notices. */
  empty?: string;
}

export interface ReadingRules extends WordingRules, TextRules, ListRules {
  timeZone?: string;
  /** The list holds every current notice, so one that leaves it has ended. */
  current?: boolean;
}
