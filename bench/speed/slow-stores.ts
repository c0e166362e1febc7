import { setTimeout as delay } from 'node:timers/promises';
import type { Env } from '@mannerly/platform';
import { waitFor } from '@mannerly/testing';
import { type Template, addShops, realTemplates, repeating, startShops } from './real-shops.ts';
import { withRig } from './rig.ts';
import { type Section, figure } from './row.ts';
import { awakeMsOf } from './usage.ts';

const LATENCY_MS = 300;
const MEASURED_MS = 30_000;

async function crawlRate(templates: Template[], stores: number, workers: number, settings: Env = {}) {
  const shops = await startShops({
    stores,
    pagesEach: 400,
    latencyMs: LATENCY_MS,
    page: repeating(templates),
  });

  return withRig(async (rig) => {
    await rig.run('scheduler');
    const { pid } = await rig.run('product-worker', settings);
    for (let n = 1; n < workers; n++) await rig.run('product-worker', settings);
    await addShops(rig, shops);
    await waitFor(() => shops.served() > 0);
    await delay(10_000);

    const [before, awakeBefore] = [shops.served(), awakeMsOf(pid)];
    const { parts, wallMs } = await rig.measure(() => delay(MEASURED_MS));

    return {
      pagesPerSecond: ((shops.served() - before) / wallMs) * 1000,
      busy: parts['product-worker']! / wallMs,
      awake: (awakeMsOf(pid) - awakeBefore) / wallMs,
    };
  }).finally(() => shops.close());
}

/** Stores that take 300 ms to answer: a worker should be kept busy, and more workers should give more pages. */
export const slowStores: Section = async (folder) => {
  const templates = realTemplates(folder);
  const capped = { MANNERLY_WORKER_CONCURRENCY: '4' };
  const busy = ({ pagesPerSecond, busy: share, awake }: Awaited<ReturnType<typeof crawlRate>>) =>
    `${figure(share * 100)}% of a core, with work to do ${figure(awake * 100)}% of the time, ${figure(pagesPerSecond)} pages a second`;

  const [small, large] = [await crawlRate(templates, 50, 1), await crawlRate(templates, 500, 1)];
  const [one, four] = [
    await crawlRate(templates, 500, 1, capped),
    await crawlRate(templates, 500, 4, capped),
  ];
  const gain = four.pagesPerSecond / one.pagesPerSecond;

  return [
    {
      work: 'One worker, 500 stores that take 300 ms',
      ours: busy(large),
      beside: `50 stores: ${busy(small)}`,
      target: 'Its core kept busy',
      met: large.busy >= 0.9,
    },
    {
      work: 'Four workers of 4 turns each, the same stores',
      ours: `${figure(four.pagesPerSecond)} pages a second, ${figure(gain)} times one`,
      beside: `One: ${figure(one.pagesPerSecond)}`,
      target: 'At least 3.5 times',
      met: gain >= 3.5,
    },
  ];
};
