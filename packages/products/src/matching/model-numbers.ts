import type { Profile } from './profile.ts';
import { EDITIONS } from './vocabulary.ts';
import { sharedStart } from './words.ts';

/** Whether some run of consecutive words spells the code, however it was punctuated. */
export function spells(sequence: string[], code: string): boolean {
  return sequence.some((_, start) => {
    let spelt = 0;
    for (let at = start; at < sequence.length && spelt < code.length; at++) {
      const word = sequence[at]!;
      if (word[0] !== code[spelt] || !code.startsWith(word, spelt)) return false;
      spelt += word.length;
    }

    return spelt === code.length;
  });
}

export type CodeRelation = 'equal' | 'extended' | 'suffixed' | 'sibling' | 'absent';

const digitsOf = (code: string) => code.replace(/\D/g, '');

function relationTo(code: string, other: string): CodeRelation {
  const [shorter, longer] = code.length < other.length ? [code, other] : [other, code];
  const at = longer.indexOf(shorter);
  const splitsNumber = /\d\d/.test(longer.slice(at + shorter.length - 1, at + shorter.length + 1));
  if (at >= 0 && EDITIONS.has(longer.slice(at + shorter.length))) return 'suffixed';
  if (at >= 0 && shorter.length >= 4 && !splitsNumber) return 'extended';

  const shared = sharedStart(code, other);
  if (shared >= 4 && digitsOf(code) === digitsOf(other)) return 'suffixed';

  const shape = (text: string) => text.replace(/\d/g, '0');

  return shared >= 3 || shape(code) === shape(other) ? 'sibling' : 'absent';
}

/**
 * How each of one offer's codes shows in the other: `equal`; `extended`, as DCB-309 is by DCB-309BLACK;
 * `suffixed`, with the same digits and another ending; a `sibling` in the same range; or `absent`.
 */
export function codeRelations(these: Profile, other: Profile): { code: string; relation: CodeRelation }[] {
  // A code that both have is not also the sibling of a third.
  const unshared = other.codes.filter((code) => !spells(these.sequence, code));

  return these.codes.map((code) => {
    if (spells(other.sequence, code)) return { code, relation: 'equal' };

    const relations = unshared.map((theirs) => relationTo(code, theirs));
    if (relations.includes('suffixed') && !relations.includes('extended'))
      return { code, relation: 'suffixed' };
    if (other.codes.some((theirs) => relationTo(code, theirs) === 'extended'))
      return { code, relation: 'extended' };

    return { code, relation: relations.includes('sibling') ? 'sibling' : 'absent' };
  });
}
