import type { Profile } from './profile.ts';

const MOST_CODES = 4;
const STEM_LETTERS = 4;

/** FNV-1a. A collision only adds a candidate, which the comparison then turns down. */
export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);

  return value | 0;
}

/** Offers that could be one product share one of these numbers, so an index finds the few worth comparing. A barcode's comes first. */
export function matchKeys({ barcode, codes, words, brand, traits }: Profile): number[] {
  // Without the letters at its end, which often stand for a colour or a region.
  const models = codes.slice(0, MOST_CODES).map((code) => code.replace(/(?<=.{3}\d)[a-z]+$/, ''));
  const stems = [
    ...new Set([...brand, ...words].map((word) => (/\d/.test(word) ? word : word.slice(0, STEM_LETTERS)))),
  ];
  const variant = [...Object.values(traits.amounts).flat(), ...traits.packs].sort((a, b) => a - b);
  // Titles that differ by a word or two are likely to have the same few lowest hashes.
  const sketch = stems.map(hash).sort((a, b) => a - b);

  return [
    ...new Set([
      ...(barcode ? [hash(`barcode ${barcode}`)] : []),
      ...models.map((model) => hash(`model ${model}`)),
      hash(`title ${sketch.join()} ${variant.join()}`),
      hash(`sketch ${sketch.slice(0, 3).join()}`),
    ]),
  ];
}
