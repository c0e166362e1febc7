import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, simulatedClock } from '@mannerly/platform';
import { createFetcher } from '@mannerly/fetcher';
import { type Platform, passTime } from '@mannerly/polling';
import { addSource, parseEntry } from '@mannerly/sources';
import { say } from '../output.ts';
import { shutdownSignal } from '../running/shutdown.ts';
import { ALL_APPS, runApps } from '../running/start.ts';
import { withPlatform } from '../with-platform.ts';
import { buses } from './buses.ts';
import { notices } from './notices.ts';
import type { DemoPart, Stage } from './part.ts';
import { shops } from './shops.ts';
import { webhooks } from './webhooks.ts';

const PARTS: DemoPart[] = [shops, notices, buses, webhooks];

function adding({ db, clock, settings }: Platform): Stage['add'] {
  return async (kind, written) => {
    const entry = parseEntry(kind, { licence: { name: 'Simulated data' }, ...written }, settings.env);

    await addSource(db, { kind, entry, origin: 'demo' }, clock.now());
  };
}

function stageOn(platform: Platform): Stage {
  return {
    platform,
    add: adding(platform),

    past(msAgo, worksOf) {
      const clock = simulatedClock(after(platform.clock.now(), -msAgo));
      const earlier = { ...platform, clock, fetcher: createFetcher({ ...platform, clock }) };
      const works = worksOf(earlier);

      return { clock, add: adding(earlier), pass: (ms) => passTime(earlier, works, ms) };
    },
  };
}

export async function demo(): Promise<void> {
  const stopping = shutdownSignal();
  const dataDir = mkdtempSync(join(tmpdir(), 'mannerly-demo-'));
  process.on('exit', () => rmSync(dataDir, { recursive: true, force: true }));

  // Whatever .env says, the demo touches no real database, names its own address and, having no contact, can ask
  // no public site. Only a visitor who follows something makes it call out, to their browser's push service.
  const settings = {
    MANNERLY_DATA_DIR: dataDir,
    DATABASE_URL: '',
    REDIS_URL: '',
    MANNERLY_CONTACT: '',
    MANNERLY_PUSH_EMAIL: process.env.MANNERLY_PUSH_EMAIL || 'demo@example.org',
    MANNERLY_PUBLIC_URL: '',
    NODE_ENV: 'demo',
  };

  await withPlatform(async (platform) => {
    say('Setting up a simulated web on this machine. All data in the demo is simulated.');
    const closers = await Promise.all(PARTS.map((part) => part(stageOn(platform))));

    const unset = process.env.DATABASE_URL ? 'DATABASE_URL= REDIS_URL= ' : '';
    say(`To run a command on the demo's data: ${unset}MANNERLY_DATA_DIR=${dataDir} npx mannerly status`);
    say('One webhook fails on purpose, so that the console has a delivery to send again.');
    await runApps(platform, ALL_APPS, stopping).finally(() => Promise.all(closers.map((close) => close())));
  }, settings);
}
