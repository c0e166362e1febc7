import { LINE_WORD } from '../meaning/line-words.ts';

const WORD_BEFORE = new RegExp(`^(?:${LINE_WORD}) +(?:nr\\.? +)?`, 'iu');
const WORD_AFTER = / +(?:line|hattı)$/iu;

/** "linia 4" is 4, and "Red Line" is Red. */
export function bareName(name: string): string {
  return name.trim().replace(WORD_BEFORE, '').replace(WORD_AFTER, '');
}

/** The ways in which one line's name is written, in lower case. The given way comes first. */
export function spellingsOf(name: string): string[] {
  const bare = bareName(name).toLowerCase();
  const [, letters, number] = /^(\p{L}+)[ -]?(\d.*)$/u.exec(bare) ?? [];
  const joined = letters ? ['', '-', ' '].map((mark) => letters + mark + number) : [];
  const worded = /\d/.test(bare) ? [] : [`${bare} line`];

  return [...new Set([name.trim().toLowerCase(), bare, ...joined, ...worded])];
}

/** The lines that a name means. An operator may have both a Z1 and a Z-1, so the closest spelling wins. */
export function linesNamed<Line extends { name: string }>(lines: Line[], name: string): Line[] {
  for (const spelling of spellingsOf(name)) {
    const found = lines.filter((line) => line.name.toLowerCase() === spelling);
    if (found.length > 0) return found;
  }

  return [];
}
