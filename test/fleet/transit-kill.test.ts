import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { SECOND, simulatedClock } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { brokenCollectorPromises, realtimeFeed, startBusOperator } from '@mannerly/simweb';
import {
  type CliRun,
  TEST_CONTACT,
  applySources,
  simulation,
  startCli,
  testDatabase,
  testPlatform,
  waitFor,
} from '@mannerly/testing';
import { streamArrivals, transitBot, transitKind } from '@mannerly/transit';

const PERIOD = 20;
const SNAPSHOTS = 5;
const WORKERS = ['first', 'second', 'third'];

const processes = new Map<string, CliRun>();
const opened = [];
let database;

async function closedAfterwards(opening) {
  opened.push(await opening);

  return opened.at(-1);
}

/** An operator whose feed, once begun, publishes the same few snapshots whatever clock it runs on. */
async function busOperator(now = () => new Date()) {
  const site = await closedAfterwards(startBusOperator({ now, lines: 2, stopsPerLine: 10, headway: 60 }));
  const source = { id: 'city', operator: 'City Buses', schedule: `${site.url}/gtfs.zip` };

  function publishFrom(start: number) {
    site.set('/vehicles.pb', () => {
      const published = Math.min(SNAPSHOTS - 1, Math.floor((now().getTime() / SECOND - start) / PERIOD));
      const at = start + published * PERIOD;

      return { body: realtimeFeed(at, site.fleet.vehicles(at)) };
    });

    return { transit: [{ ...source, realtime: `${site.url}/vehicles.pb` }] };
  }

  return { site, scheduleOnly: { transit: [source] }, publishFrom };
}

async function arrivalsIn(db) {
  const all = [];
  for await (const page of streamArrivals(db, {})) all.push(...page);

  return all;
}

async function arrivalsOfOneWorker(start: number) {
  await database.reset();
  const clock = simulatedClock(new Date((start + 2) * SECOND).toISOString());
  const operator = await busOperator(clock.now);
  const works = (platform) => transitBot(platform).works;
  const alone = await closedAfterwards(simulation(database, { kinds: [transitKind], works, clock }));

  await alone.apply(operator.scheduleOnly);
  await alone.pass(0);
  await alone.apply(operator.publishFrom(start));
  await alone.pass(SNAPSHOTS * PERIOD * SECOND);

  return arrivalsIn(alone.db);
}

/** Postgres knows the process by this name. */
function startApp(app: string, name: string) {
  const DATABASE_URL = `${database.env.DATABASE_URL}?application_name=${name}`;

  processes.set(
    name,
    startCli(['run', app], { ...database.env, DATABASE_URL, MANNERLY_CONTACT: TEST_CONTACT }),
  );
}

function kill(name: string) {
  const { child, exited } = processes.get(name)!;
  child.kill('SIGKILL');

  return exited;
}

async function noteWhoStores() {
  for (const statement of [
    sql`CREATE TABLE stored (at float8, worker text)`,
    sql`CREATE FUNCTION note_stored() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      INSERT INTO stored VALUES (extract(epoch FROM NEW.live_at), current_setting('application_name'));
      RETURN NULL; END $$`,
    sql`CREATE TRIGGER note_stored AFTER INSERT OR UPDATE ON realtime_states FOR EACH ROW EXECUTE FUNCTION note_stored()`,
  ])
    await database.db.query(statement);
}

/** Holds the next poll inside its transaction, with its snapshot fetched and nothing committed, and kills its worker. */
function killWhileStoring(): Promise<string> {
  return database.db.transaction(async (tx) => {
    await tx.query(sql`LOCK TABLE realtime_states IN EXCLUSIVE MODE`);

    const { worker } = await waitFor(async () => {
      const [held] = await database.db.query(sql`
        SELECT application_name AS worker FROM pg_locks JOIN pg_stat_activity USING (pid)
        WHERE NOT granted AND relation = 'realtime_states'::regclass AND datname = current_database()`);

      return held;
    });
    await kill(worker);

    return worker;
  });
}

beforeAll(async () => {
  if (!process.env.TEST_DATABASE_URL || !process.env.TEST_REDIS_URL)
    throw new Error('This test needs TEST_DATABASE_URL and TEST_REDIS_URL.');

  database = await testDatabase();
});

afterAll(async () => {
  await Promise.all([...processes.keys()].map(kill));
  await Promise.all(opened.map((each) => each.close()));
  await database?.close();
});

test('three workers, one killed with a snapshot in hand and one between polls, store what one worker does', async () => {
  const { db } = database;
  const [platform, operator] = await Promise.all([closedAfterwards(testPlatform(database)), busOperator()]);
  const stored = () => db.query(sql`SELECT at, worker FROM stored ORDER BY at`);
  const hasStored = (count: number) => waitFor(async () => (await stored())[count - 1]);

  await noteWhoStores();
  await applySources(platform, [transitKind], operator.scheduleOnly);
  startApp('scheduler', 'scheduler');
  for (const name of WORKERS) startApp('gtfs-worker', name);

  await waitFor(async () => {
    const [{ workers, schedules }] = await db.query(sql`
      SELECT count(DISTINCT application_name)::int AS workers, (SELECT count(*)::int FROM schedules WHERE ready) AS schedules
      FROM pg_stat_activity WHERE datname = current_database() AND application_name = ANY(${WORKERS})`);

    return workers === WORKERS.length && schedules === 1;
  });

  const start = Math.floor(Date.now() / SECOND) - 2;
  const last = start + (SNAPSHOTS - 1) * PERIOD;
  await applySources(platform, [transitKind], operator.publishFrom(start));

  await hasStored(3);
  const killedStoring = await killWhileStoring();
  const successor = await hasStored(4);
  await waitFor(
    async () => (await db.query(sql`SELECT FROM lanes WHERE lease_token IS NOT NULL`)).length === 0,
  );
  await kill(successor.worker);
  await waitFor(async () => (await stored()).at(-1).at === last);
  await Promise.all([...processes.keys()].map(kill));

  const polls = await stored();
  const ofFleet = await arrivalsIn(db);

  expect(polls.map(({ at }) => at - start)).toEqual([0, 20, 40, 60, 80]);
  expect(new Set([killedStoring, successor.worker, polls.at(-1).worker])).toEqual(new Set(WORKERS));
  expect(brokenCollectorPromises(operator.site.log)).toEqual([]);
  expect(ofFleet.length).toBeGreaterThan(10);
  expect(ofFleet).toEqual(await arrivalsOfOneWorker(start));
}, 240_000);
