import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { HOUR, MINUTE, SECOND, repeat } from '@mannerly/platform';
import { heldChanges } from '@mannerly/polling';
import { seeded } from '@mannerly/simweb';
import { startPostgres, startRedis } from '@mannerly/testing';
import { diedInFlight } from './crashes.ts';
import { FAULTS, type Stage, inflict } from './faults.ts';
import { startFleet } from './fleet.ts';
import {
  type Account,
  alerts,
  arrivals,
  differences,
  endings,
  notices,
  prices,
  strayFailures,
} from './ledger.ts';
import { brokenAnywhere, lostToCrashes } from './promises.ts';
import { brokenToReaders } from './readers.ts';
import { unheardIn } from './unheard.ts';
import { publishNotice, startWorld } from './world.ts';

const { SOAK_SEED = 'mannerly', SOAK_ROUNDS = '1' } = process.env;
const ROUNDS = Number(SOAK_ROUNDS);
const FAULTS_FOR_MS = ROUNDS * MINUTE;
/** The longest back-off, and a lease. The run ends as soon as nothing is missing. */
const RECOVERS_WITHIN_MS = 6 * MINUTE;

const folder = mkdtempSync(join(tmpdir(), 'mannerly-soak-'));
const stage = { struck: new Map(), outages: [] } as unknown as Stage;
const chores: { stop(): Promise<void> }[] = [];
let missed: string[];
let accounts: Record<string, Account>;
let later: Record<string, Account>;
let untrue: string[];
let health: unknown;
let exitCodes: (number | null)[];

function visitServer() {
  let asking = false;
  stage.isServing = () => asking;

  async function visit() {
    asking = true;
    await fetch(`${stage.fleet.serverUrl}/api/v1/products?q=kettle`)
      .then((response) => response.text())
      .finally(() => (asking = false));
  }

  return repeat(SECOND / 3, visit, () => {});
}

/** Answers with how long it took until nothing was missing. */
async function recover(since: number, until: number): Promise<number> {
  const startedAt = Date.now();

  for (;;) {
    accounts = {
      prices: await prices(stage),
      notices: await notices(stage, since),
      arrivals: await arrivals(stage, since, until),
      alerts: await alerts(stage),
    };

    const isWhole = Object.values(accounts).every((account) => differences(account).length === 0);
    if (isWhole || Date.now() - startedAt > RECOVERS_WITHIN_MS) return Date.now() - startedAt;
    await delay(2 * SECOND);
  }
}

async function report(recoveryMs: number) {
  const { shops, catalogs, boards, operators, hooks } = stage.world;
  const requests = [...shops, ...catalogs, ...boards, ...operators].flatMap(({ log }) => log);
  const received = hooks.flatMap((hook, n) => hook.received.map(({ id }) => `${n} ${id}`));
  const figures = {
    seed: SOAK_SEED,
    faults: ROUNDS * FAULTS.length - missed.length,
    requests: requests.filter(stage.fleet.senderOf).length,
    outageSeconds: stage.outages.map(({ from, until }) => Math.round((until - from) / SECOND)),
    checked: Object.fromEntries(Object.entries(accounts).map(([name, { due }]) => [name, due.length])),
    pagesRepeated: shops.reduce((sum, { log }) => sum + lostToCrashes(stage, log), 0),
    readerRequestsCutOff: boards.flatMap(({ log }) =>
      log.filter((request) => diedInFlight(stage, log, request)),
    ).length,
    refusalsUnheard: requests.filter((request) => unheardIn(stage, request)).length,
    strayFailures: await strayFailures(stage),
    webhooksRepeated: received.length - new Set(received).size,
    recoverySeconds: Math.round(recoveryMs / SECOND),
  };

  process.stdout.write(`${JSON.stringify(figures)}\n`);
}

beforeAll(
  async () => {
    stage.postgres = await startPostgres();
    stage.redis = await startRedis();
    const env = { DATABASE_URL: stage.postgres.url, REDIS_URL: stage.redis.url, MANNERLY_DATA_DIR: folder };
    // The crawl outlasts the faults, so that the last of them still finds work.
    const world = (stage.world = await startWorld(env, FAULTS_FOR_MS + MINUTE, ROUNDS));

    await world.goLive();
    stage.fleet = await startFleet(world.env);
    await stage.fleet.whole();

    const since = Date.now();
    await world.spreadWork();

    const luck = seeded(`${SOAK_SEED} notices`);
    const news = repeat(
      SECOND,
      async () => publishNotice(world.boards[Math.floor(luck() * world.boards.length)]!),
      () => {},
    );
    const collecting = repeat(
      SECOND / 4,
      async () => world.inbox.collect(),
      () => {},
    );
    chores.push(news, collecting, visitServer());

    const inflicted = inflict(stage, { rounds: ROUNDS, overMs: FAULTS_FOR_MS, random: seeded(SOAK_SEED) });
    await delay(FAULTS_FOR_MS);
    await news.stop();
    missed = await inflicted;

    await report(await recover(since, Date.now()));

    await stage.fleet.whole();
    health = await (await fetch(`${stage.fleet.serverUrl}/healthz`)).json();
    exitCodes = await stage.fleet.stop('SIGTERM');

    await world.deliverSummaries();
    untrue = brokenToReaders(world, since);

    await world.resumeAfter(10 * HOUR);
    later = {
      prices: await prices(stage, { sparing: false }),
      notices: await notices(stage, since, { sparing: false }),
      endings: await endings(stage),
    };
  },
  FAULTS_FOR_MS + RECOVERS_WITHIN_MS + 10 * MINUTE,
);

afterAll(async () => {
  await stage.fleet?.stop('SIGKILL');
  await Promise.all(chores.map((chore) => chore.stop()));
  await stage.world?.close();
  await Promise.all([stage.postgres?.close(), stage.redis?.close()]);
  rmSync(folder, { recursive: true, force: true });
});

test('every fault found work in flight', () => {
  expect(missed).toEqual([]);
});

test("no site's log shows a broken promise", () => {
  expect(brokenAnywhere(stage)).toEqual([]);
});

test('the phone and the webhook were told all the news, only the truth, and the phone within its limit', () => {
  expect(stage.world.inbox.received.phones[0]!.pushes.length).toBeGreaterThan(20);
  expect(untrue).toEqual([]);
});

test('each notice that left its list has ended once, and no other has', () => {
  expect(differences(later.endings!)).toEqual([]);
});

test('no everyday change is left held as a sweeping one', async () => {
  expect(await heldChanges(stage.world.db)).toEqual([]);
});

test.each(['prices', 'notices', 'arrivals', 'alerts'])('no %s were lost or stored twice', (name) => {
  expect(accounts[name]!.due.length).toBeGreaterThan(20);
  expect(differences(accounts[name]!)).toEqual([]);
});

test.each(['prices', 'notices'])('%s behind a failure or a refusal are read at the next visit', (name) => {
  expect(differences(later[name]!)).toEqual([]);
});

test('no process ends by itself, and the fleet is left healthy and stops cleanly', () => {
  expect(stage.fleet.endedUnasked.map(({ app, output }) => `${app}: ${output.stderr.slice(-1000)}`)).toEqual(
    [],
  );
  expect(health).toEqual({ database: true, queue: true });
  expect(new Set(exitCodes)).toEqual(new Set([0]));
  expect(stage.world.receivers.flatMap(({ violations }) => violations)).toEqual([]);
});
