// The other forms that a typed word may have in a title. The index says which of these guesses are words.
import { folded, hasDigit } from '../../matching/words.ts';

const SHORTEST_ROOT = 3;

/** Plurals and possessives in Turkish, and plurals in English and German. */
const STEM_ENDINGS = ['', ...'i u si su lar ler lari leri s es e en'.split(' ')];
const POLISH_ENDINGS = 'a e i o u y ie em ow om ej ami ach ego ych'.split(' ');

/** Postgres's Turkish stemmer goes by vowel harmony, which folded letters hide. */
export function spellingsToStem(word: string): string[] {
  return [word, word.replaceAll('i', 'ı'), word.replaceAll('u', 'ü').replaceAll('o', 'ö')];
}

/** A Turkish word's last consonant softens before a vowel: `kulaklık`, `kulaklığı`; `kitap`, `kitabı`. */
const OTHER_CONSONANT: Record<string, string> = { k: 'g', g: 'k', t: 'd', d: 't', p: 'b', b: 'p' };

/** A stemmer may miss an ending or cut too much, so the known endings and every longer cut are tried too. */
function formsByStem(word: string, stems: string[]): string[] {
  const cuts = STEM_ENDINGS.filter((ending) => word.endsWith(ending)).map(
    ({ length }) => word.length - length,
  );
  const shortest = Math.max(SHORTEST_ROOT, Math.min(...cuts, ...stems.map((stem) => folded(stem).length)));
  const roots = Array.from({ length: word.length - shortest + 1 }, (_, more) =>
    word.slice(0, shortest + more),
  );

  return roots.flatMap((root) => {
    const last = root.at(-1)!;
    const other = root.slice(0, -1) + (OTHER_CONSONANT[last] ?? last);
    const otherEndings = 'ktp'.includes(last) ? ['i', 'u'] : root === word ? [] : ['', 'lar', 'ler'];

    return [...STEM_ENDINGS.map((ending) => root + ending), ...otherEndings.map((ending) => other + ending)];
  });
}

/** Postgres has no Polish stemmer. An `e` comes and goes before the last consonant: `pokrowiec`, `pokrowce`. */
function polishForms(word: string): string[] {
  const cuts = POLISH_ENDINGS.filter((ending) => word.endsWith(ending)).map(({ length }) =>
    word.slice(0, -length),
  );

  return [word.replace(/i?e([ck])$/, '$1'), ...cuts]
    .filter((root) => root.length >= SHORTEST_ROOT)
    .flatMap((root) => [
      ...POLISH_ENDINGS.map((ending) => root + ending),
      ...(root.length > SHORTEST_ROOT ? ['$&', 'e$&', 'ie$&'].map((end) => root.replace(/.$/, end)) : []),
    ]);
}

export function possibleForms(word: string, stems: string[]): string[] {
  if (word.length < SHORTEST_ROOT || hasDigit(word)) return [];

  return [...new Set([...formsByStem(word, stems), ...polishForms(word)])];
}

/** The ways to write it as two words: `airfryer` as `air fryer`. */
export function possibleHalves(word: string): [string, string][] {
  const count = hasDigit(word) ? 0 : word.length - 2 * SHORTEST_ROOT + 1;

  return Array.from({ length: count }, (_, at) => [
    word.slice(0, SHORTEST_ROOT + at),
    word.slice(SHORTEST_ROOT + at),
  ]);
}
