import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bodyOf } from '@mannerly/net';
import { readCatalog } from '@mannerly/products/catalog';
import { fold } from '@mannerly/text';
import { stemOf } from '../../packages/products/src/matching/rarity.ts';
import { wordsIn } from '../../packages/products/src/matching/words.ts';

/** The least share of a catalog's titles that a word is in, for each step of rarity. */
const STEPS = [0.1, 0.03, 0.01, 0.003];
/** Fewer titles than this make no word common, however small the catalog. */
const FEWEST_TITLES = 8;

const TURKISH_CATALOGS = ['google-rss-tr-fliqa', 'ikas-macom', 'ticimax-maskemuzik'];

export async function turkishTitles(folder: string): Promise<string[]> {
  const titles: string[] = [];

  for (const name of TURKISH_CATALOGS) {
    const body = bodyOf(readFileSync(join(folder, 'catalogs', `${name}.xml.gz`)));

    for await (const entries of readCatalog(body, {
      storeUrl: 'https://shop.example',
      currency: 'TRY',
      now: new Date(),
    }))
      for (const entry of entries) if ('offer' in entry) titles.push(entry.offer.name ?? '');
  }

  return titles;
}

/** The stems of common words, the commonest first. A word is as common as it is in the catalog that uses it most. */
export function commonWords(catalogs: string[][]): string[] {
  const shares = new Map<string, number>();

  for (const catalog of catalogs) {
    const titles = [...new Set(catalog)];
    const counts = new Map<string, number>();

    for (const title of titles)
      for (const stem of new Set(wordsIn(fold(title)).map(stemOf)))
        counts.set(stem, (counts.get(stem) ?? 0) + 1);
    for (const [stem, count] of counts)
      if (count >= FEWEST_TITLES && /^\p{L}+$|^\d\d?$/u.test(stem))
        shares.set(stem, Math.max(shares.get(stem) ?? 0, count / titles.length));
  }

  const stems = [...shares.keys()].sort();

  return STEPS.map((step) =>
    stems.filter((stem) => STEPS.find((each) => shares.get(stem)! >= each) === step).join(' '),
  );
}
