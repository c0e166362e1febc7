// A store's category path or breadcrumbs, as the names of its levels.
import { folded, wordsIn } from '../../matching/words.ts';

const MOST_LEVELS = 6;
const LONGEST_NAME = 80;

/** Levels that every product of a shop is under. */
const SAYS_NOTHING =
  /^ (?:home(?: ?page)?|ana ?sayfa|strona glowna|start(?:seite)?|shop|sklep|magaza|(?:all |tum |wszystkie |alle )?(?:products|urunler|produkty|produkte|categories|kategoriler|kategorie)|uncategori[sz]ed|genel)$/;

/** Names that differ only in case, accents or punctuation give the same. */
export function nameWordsOf(name: string): string {
  return wordsIn(folded(name))
    .map((word) => ` ${word}`)
    .join('');
}

export function pathOf(levels: string[]): string {
  return levels.map((name) => nameWordsOf(name).trim().slice(0, LONGEST_NAME)).join(' > ');
}

/** A slash parts levels only where nothing else does, and not in `3/4`. A bare number is an id in some other tree. */
export function levelsOf(category: string): string[] {
  return category
    .split(/[>»›|]/.test(category) ? /[>»›|]/ : /(?<!\d)\/|\/(?!\d)/, 2 * MOST_LEVELS)
    .map((name) => name.replace(/\s+/g, ' ').trim())
    .filter(
      (name) => name.length <= LONGEST_NAME && /\p{L}/u.test(name) && !SAYS_NOTHING.test(nameWordsOf(name)),
    )
    .slice(0, MOST_LEVELS);
}
