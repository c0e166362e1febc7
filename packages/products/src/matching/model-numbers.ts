import type { Profile } from './profile.ts';
import { EDITIONS } from './vocabulary.ts';
import { hasDigit, sharedStart, spells } from './words.ts';

/**
 * How one of an offer's codes shows in the other offer: `equal`; `coloured`, with another spelling of their colour, as
 * YHT390BK and YHT390BL; `extended`, as DCB-309 is by DCB-309X; `suffixed`, with the same digits and another ending;
 * a `sibling` in the same range; or `absent`. The first that holds counts.
 */
const RELATIONS = ['equal', 'coloured', 'extended', 'suffixed', 'sibling', 'absent'] as const;
export type CodeRelation = (typeof RELATIONS)[number];

export interface RelatedCode {
  code: string;
  relation: CodeRelation;
  /** Its longest stretch that the other offer has anywhere. */
  sharedLength: number;
}

const digitsOf = (code: string) => code.replace(/\D/g, '');
const shapeOf = (code: string) => code.replace(/\d/g, '0');
const haveOneShape = (a: string, b: string) => a.length === b.length && shapeOf(a) === shapeOf(b);

function abbreviates(letters: string, colour: string): boolean {
  let at = -1;

  return (
    letters[0] === colour[0] &&
    letters.split('').every((letter) => (at = colour.indexOf(letter, at + 1)) >= 0)
  );
}

function relationTo(code: string, other: string, colours: string[]): CodeRelation {
  const [shorter, longer] = code.length < other.length ? [code, other] : [other, code];
  const at = longer.indexOf(shorter);
  if (at >= 0 && EDITIONS.has(longer.slice(at + shorter.length))) return 'suffixed';

  const shared = sharedStart(code, other);
  if (shared >= 4 && digitsOf(code) === digitsOf(other)) {
    const endingsFrom = (from: number) => [code.slice(from), other.slice(from)];
    const spellColour = (endings: string[]) =>
      colours.some((colour) => endings.every((ending) => !ending || abbreviates(ending, colour)));
    if ([shared, shared - 1, shared - 2].map(endingsFrom).some(spellColour)) return 'coloured';
    if (at < 0) return 'suffixed';
  }

  const splitsNumber = (end: number) => shorter.length < 8 && /\d\d/.test(longer.slice(end - 1, end + 1));
  if (at >= 0 && shorter.length >= 4 && !splitsNumber(at + shorter.length)) return 'extended';

  return shared >= 3 || haveOneShape(code, other) ? 'sibling' : 'absent';
}

function longestStretch(code: string, letters: string): number {
  const needsDigit = hasDigit(code);
  let longest = 0;

  for (let start = 0; start + longest < code.length; start++)
    for (let end = start + longest + 1; end <= code.length && letters.includes(code.slice(start, end)); end++)
      if (!needsDigit || hasDigit(code.slice(start, end))) longest = end - start;

  return longest;
}

export function codeRelations(these: Profile, other: Profile): RelatedCode[] {
  // A code that both have is not also the sibling of a third.
  const unshared = other.codes.filter((code) => !spells(these.spelling, code));
  const colours = [...these.traits.colours, ...other.traits.colours];

  return these.codes.map((code) => {
    if (spells(other.spelling, code)) return { code, relation: 'equal', sharedLength: code.length };

    const found = other.codes.map((theirs) => {
      const relation = relationTo(code, theirs, colours);

      return relation === 'extended' || relation === 'coloured' || unshared.includes(theirs)
        ? relation
        : 'absent';
    });
    const relation = RELATIONS.find((each) => found.includes(each)) ?? 'absent';

    return { code, relation, sharedLength: longestStretch(code, other.spelling.letters) };
  });
}
