// From what a shopper typed to what the index is asked.
import type { Queryable } from '@mannerly/db';
import { gtinKey } from '@mannerly/page-reader/offer';
import { hasDigit, wordSet } from '../../matching/words.ts';
import { knownWords, stemsOf, wordsBeginning } from '../../storage/comparison/vocabulary.ts';
import { possibleForms, possibleHalves, spellingsToStem } from './forms.ts';
import { MARKED, quoted } from './marks.ts';
import { oneTypoAway, searchWords } from './words.ts';

const MOST_WORDS = 12;
/** The index skips through a word's products, but reads all of a prefix's. So a few longer words are asked for by name. */
const MOST_LONGER_WORDS = 24;

/** Words that speak of shopping, or only join others. */
const ASIDES = wordSet(`fiyat fiyati fiyatlar fiyatlari en ucuz uygun indirimli satin modelleri icin ve ile
  cena ceny tani tania tanie tanio najtaniej promocja sklep opinie na do dla
  price prices cheap cheapest buy for the and with preis kaufen gunstig fur und mit`);

export interface Term {
  typed: string;
  /** The indexed words that it may stand for, itself first. */
  forms: string[];
  halves: [string, string][];
  /** The indexed word that it makes with the next one, as `air` does with `fryer`. */
  joined: string | null;
  /** The indexed words of which it may be the start, or `many`. */
  longer: string[] | 'many';
}

export async function termsOf(db: Queryable, q: string): Promise<Term[]> {
  const all = searchWords(q).slice(0, MOST_WORDS);
  const telling = all.filter((word) => !ASIDES.has(word));
  const words = telling.length > 0 ? telling : all;
  if (words.length === 0) return [];

  const stems = await stemsOf(db, words.flatMap(spellingsToStem));
  const guesses = words.map((typed, at) => ({
    typed,
    forms: possibleForms(
      typed,
      spellingsToStem(typed).flatMap((spelling) => stems.get(spelling) ?? []),
    ),
    halves: possibleHalves(typed),
    joined: words[at + 1] ? typed + words[at + 1] : '',
  }));
  const known = await knownWords(
    db,
    guesses.flatMap(({ forms, halves, joined }) => [...forms, ...halves.flat(), joined]),
  );

  const mayGoOn = (typed: string, at: number) =>
    !hasDigit(typed) && typed.length >= (at > 0 && at === words.length - 1 ? 2 : 3);
  const begun = await wordsBeginning(db, words.filter(mayGoOn), MOST_LONGER_WORDS + 1);
  const fewOrMany = (longer: string[] = []) => (longer.length > MOST_LONGER_WORDS ? 'many' : longer);

  return guesses.map(({ typed, forms, halves, joined }) => ({
    typed,
    forms: [...new Set([typed, ...forms.filter((form) => known.has(form))])],
    halves: halves.filter((pair) => pair.every((half) => known.has(half))),
    joined: known.has(joined) ? joined : null,
    longer: fewOrMany(begun.get(typed)),
  }));
}

export async function withTypos(db: Queryable, terms: Term[]): Promise<Term[]> {
  const guesses = terms.map(({ typed }) => oneTypoAway(typed));
  const known = await knownWords(db, guesses.flat());

  return terms.map((term, at) => ({
    ...term,
    forms: [...term.forms, ...guesses[at]!.filter((guess) => known.has(guess))],
  }));
}

const anyOf = (parts: string[]) => `(${parts.join('|')})`;
const inTitle = (words: string[]) => words.map(quoted);
const anywhere = (words: string[]) => [...words, ...words.map(MARKED.categoryWord)].map(quoted);

/** Every term in one of its spellings, or two terms as one word. */
function everyTerm(terms: Term[], spellingsOf: (term: Term) => string[]): string {
  return terms
    .map((term, at) => {
      const joined = [term.joined, terms[at - 1]?.joined].flatMap((word) => word ?? []);

      return anyOf([
        ...spellingsOf(term),
        ...inTitle(joined),
        ...term.halves.map((pair) => inTitle(pair).join('&')),
      ]);
    })
    .join('&');
}

export const NO_ACCESSORY = `!${quoted(MARKED.accessory)}`;

export interface TextQuery {
  /** The `tsquery` that every match satisfies. */
  matches: string;
  /** Narrower ones. A match ranks by the first that it satisfies. */
  tiers: string[];
}

/** A whole thing comes before its accessories, a title before a category, and whole words before longer ones. */
export function textQuery(q: string, terms: Term[]): TextQuery {
  const codes = inTitle([MARKED.shopCode(q), gtinKey(q.trim()) ?? []].flat());
  if (terms.length === 0) return { matches: anyOf(codes), tiers: [] };

  const exact = everyTerm(terms, ({ typed }) => inTitle([typed]));
  const title = everyTerm(terms, ({ forms }) => inTitle(forms));
  const whole = everyTerm(terms, ({ forms }) => anywhere(forms));
  const begun = everyTerm(terms, ({ typed, forms, longer }) =>
    longer === 'many'
      ? [...anywhere(forms), ...anywhere([typed]).map((word) => `${word}:*`)]
      : anywhere([...new Set([...forms, ...longer])]),
  );
  const isOfKind = anyOf(inTitle(terms.flatMap(({ forms }) => forms.map(MARKED.kind))));
  const noAccessory = (query: string) => `${query}&${NO_ACCESSORY}`;

  return {
    matches: anyOf([...codes, begun]),
    tiers: [
      anyOf([...codes, noAccessory(`${title}&${isOfKind}`)]),
      noAccessory(exact),
      noAccessory(title),
      noAccessory(whole),
      title,
      whole,
    ],
  };
}
