import { createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { storeKind } from '@mannerly/products';
import { addSource, parseEntry } from '@mannerly/sources';
import { startCli } from '@mannerly/testing';
import { catalogOf, jsonCatalogOf } from './made-up-goods.ts';
import { type Rig, withRig } from './rig.ts';
import { type Section, figure } from './row.ts';
import { peakMbOf } from './usage.ts';

export const OFFERS = Number(process.env.BENCH_OFFERS ?? 1_000_000);

function addStore({ platform }: Rig, store: number) {
  const entry = parseEntry(
    storeKind,
    { id: `shop-${store}`, url: `https://shop-${store}.example`, catalog: 'manual', currency: 'EUR' },
    {},
  );

  return addSource(platform.db, { kind: storeKind, entry, origin: 'cli' }, new Date());
}

/** Runs `import-catalog`, which also matches and indexes. */
export async function importStore(rig: Rig, store: number, feed: Iterable<Buffer | string>) {
  const { env } = rig;
  const { id } = await addStore(rig, store);
  const file = join(env.MANNERLY_DATA_DIR!, id);
  await pipeline(feed, createWriteStream(file));

  const startedAt = performance.now();
  const { child, exited } = startCli(['import-catalog', id, file], env);
  let peakMb = 0;
  const watching = setInterval(() => {
    try {
      peakMb = peakMbOf(child.pid!);
    } catch {
      // It has just ended, and the last reading stands.
    }
  }, 200);
  const { code, stderr } = await exited.finally(() => clearInterval(watching));
  if (code !== 0) throw new Error(stderr);
  rmSync(file);

  return { peakMb, seconds: (performance.now() - startedAt) / 1000 };
}

/** One store's feed, from the file to searchable products. */
export const catalog: Section = async () => {
  const small = await withRig((rig) => importStore(rig, 0, catalogOf(0, OFFERS / 10)));
  const large = await withRig((rig) => importStore(rig, 0, catalogOf(0, OFFERS)));
  const cost = ({ seconds, peakMb }: typeof small) => `${figure(seconds, 's')}, ${figure(peakMb, 'MB')}`;

  return [
    {
      work: `A feed of ${figure(OFFERS)} offers, imported, matched and indexed`,
      ours: cost(large),
      beside: `${cost(small)} at a tenth`,
      target: 'Under 90 s a million, and flat memory',
      met: large.seconds < (90 * OFFERS) / 1e6 && large.peakMb < 1.25 * small.peakMb,
    },
  ];
};

/** The same for one JSON file, which is never held whole either. */
export const jsonCatalog: Section = async () => {
  const size = OFFERS / 2;
  const small = await withRig((rig) => importStore(rig, 0, jsonCatalogOf(size / 5)));
  const large = await withRig((rig) => importStore(rig, 0, jsonCatalogOf(size)));

  return [
    {
      work: `Peak memory for a JSON catalog of ${figure(size)} offers, imported, matched and indexed`,
      ours: figure(large.peakMb, 'MB'),
      beside: `${figure(small.peakMb, 'MB')} at a fifth`,
      target: 'Flat memory',
      met: large.peakMb < 1.25 * small.peakMb,
    },
  ];
};
