import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Matchable } from '../../packages/products/src/matching/profile.ts';

export const PAIR_SETS = ['abt-buy', 'walmart-amazon', 'polish', 'wdc-lspc'] as const;

export interface LabelledPair {
  set: string;
  a: Matchable;
  b: Matchable;
  same: boolean;
  /** In the third that is not looked at when rules and features are designed. */
  heldOut: boolean;
}

/** The project's own model-labelled pairs. Run from the project's root. */
export function ownPairs(set: 'shop-titles' | 'parts-and-machines'): LabelledPair[] {
  return pairsIn(set, readFileSync(`bench/matching/${set}.jsonl`, 'utf8'));
}

export function labelledPairs(folder: string, set: string): LabelledPair[] {
  return pairsIn(set, gunzipSync(readFileSync(join(folder, 'matching', `${set}.jsonl.gz`))).toString());
}

function pairsIn(set: string, text: string): LabelledPair[] {
  return text
    .trim()
    .split('\n')
    .map((line) => {
      const pair = JSON.parse(line) as LabelledPair;
      const digest = createHash('sha1').update(`${pair.a.name}\n${pair.b.name}`).digest();

      return { ...pair, set, heldOut: digest[0]! % 3 === 0 };
    });
}
