import { mkdtempSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { readSettings } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { startBusOperator, startSite } from '@mannerly/simweb';
import { type Platform, openPlatform } from '@mannerly/polling';
import { addSource } from '@mannerly/sources';
import { TEST_CONTACT, startCli, waitFor } from '@mannerly/testing';
import { transitKind } from '@mannerly/transit';
import { runPeer } from './peer.ts';
import { withRig } from './rig.ts';
import { type Row, figure, note } from './row.ts';
import { peakMbOf } from './usage.ts';

const NEIGHBOURS = 10;
const POLL_EVERY_MS = 10_000;

export function addTransit(
  { db, clock }: Platform,
  id: string,
  feeds: { schedule?: string; realtime?: string[] },
) {
  const entry = { id, operator: id, ...feeds };

  return addSource(db, { kind: transitKind, entry, origin: 'cli' }, clock.now());
}

/** From the request for the archive until the schedule is switched on, while another feed falls due each second. */
async function importAmidPolls(platform: Platform, archive: string) {
  const site = await startSite();
  site.set('/gtfs.zip', { body: readFileSync(archive), gzip: false });
  const neighbours = [];

  for (let count = 0; count < NEIGHBOURS; count++) {
    const buses = await startBusOperator({ lines: 1, publishEvery: 5 });
    neighbours.push(buses);
    await addTransit(platform, `buses-${count}`, {
      schedule: `${buses.url}/gtfs.zip`,
      realtime: [`${buses.url}/vehicles.pb`],
    });
    await delay(POLL_EVERY_MS / NEIGHBOURS);
  }

  const diskBytes = async () =>
    (
      await platform.db.query<{ bytes: number }>(sql`SELECT pg_database_size(current_database()) AS bytes`)
    )[0]!.bytes;
  const isReady = sql`SELECT FROM schedules WHERE source_id = 'large' AND ready`;
  const before = await diskBytes();

  await addTransit(platform, 'large', { schedule: `${site.url}/gtfs.zip` });
  await waitFor(async () => (await delay(50), (await platform.db.query(isReady)).length > 0), 300_000);
  const ms = Date.now() - site.log.at(-1)!.at;
  const bytes = (await diskBytes()) - before;

  await delay(POLL_EVERY_MS);
  await Promise.all([site, ...neighbours].map((each) => each.close()));

  const lateness = neighbours.flatMap(({ log }) =>
    log
      .filter(({ path }) => path === '/vehicles.pb')
      .flatMap(({ at }, index, polls) => (index > 0 ? at - polls[index - 1]!.at - POLL_EVERY_MS : [])),
  );

  return { ms, bytes, latestMs: Math.max(...lateness) };
}

async function embedded(archive: string) {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-bench-'));
  const env = { MANNERLY_DATA_DIR: folder, MANNERLY_CONTACT: TEST_CONTACT, PORT: '0' };
  const { child, output, exited } = startCli(['start'], env);

  try {
    await waitFor(() => output.stderr.includes('Mannerly is at'));
    const platform = await openPlatform(readSettings(env));

    return {
      ...(await importAmidPolls(platform, archive).finally(() => platform.close())),
      peakMb: peakMbOf(child.pid!),
    };
  } finally {
    child.kill();
    await exited;
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function gtfsImport(folder: string): Promise<Row[]> {
  const archive = resolve(folder, 'schedules/mta-brooklyn-bus.zip');

  note('importing the Brooklyn schedule');
  const peer = await runPeer<{ importMs: number; bytes: number }>('node-gtfs', 'run.js', {
    archive: { path: archive },
  });
  const fleet = await withRig(async (rig) => {
    await rig.run('scheduler');
    const worker = await rig.run('gtfs-worker');

    return { ...(await importAmidPolls(rig.platform, archive)), peakMb: worker.peakMb() };
  });

  const runs = [
    { where: 'Postgres', times: 16, ...fleet },
    { where: 'embedded, all apps in one process', times: 5, ...(await embedded(archive)) },
  ];

  return runs.flatMap(({ where, times, ms, bytes, peakMb, latestMs }) => [
    {
      work: `Brooklyn import, ${where}`,
      ours: figure(ms / 1000, 's'),
      beside: `node-gtfs: ${figure(peer.importMs / 1000, 's')}`,
      target: `1/${times} of the time`,
      met: ms * times <= peer.importMs,
    },
    {
      work: '… its disk, with the kept archive',
      ours: figure(bytes / 1e6, 'MB'),
      beside: `node-gtfs: ${figure(peer.bytes / 1e6, 'MB')}`,
      target: 'A tenth',
      met: bytes * 10 <= peer.bytes,
    },
    { work: '… peak memory', ours: figure(peakMb, 'MB'), target: 'Under 400 MB', met: peakMb < 400 },
    {
      work: '… the latest of other feeds’ polls meanwhile',
      ours: figure(latestMs, 'ms'),
      target: 'Within 1 s',
      met: latestMs < 1000,
    },
  ]);
}
