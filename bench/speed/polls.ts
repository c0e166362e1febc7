import { setTimeout as delay } from 'node:timers/promises';
import { CONDUCT, MINUTE, SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { SOURCE_KINDS } from '@mannerly/bots';
import { startBusOperator, startNoticeBoard } from '@mannerly/simweb';
import { applySources, waitFor } from '@mannerly/testing';
import { type Template, realTemplates, repeating, startShops } from './real-shops.ts';
import { type Rig, withRig } from './rig.ts';
import { type Section, figure, note, percentile } from './row.ts';

const MEASURED_MS = 120_000;

const times = <T>(count: number, make: (n: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, n) => make(n)));

/**
 * Every source is added at once, so the first round is a pile-up that says nothing about a running system.
 * This waits for its end, and for one more round of the notice sources.
 */
async function settle({ platform: { db } }: Rig): Promise<void> {
  const unread = sql`SELECT FROM feeds WHERE kind <> 'crawl' AND polled_at IS NULL LIMIT 1`;

  await waitFor(async () => (await delay(SECOND), (await db.query(unread)).length === 0), 10 * MINUTE);
  await delay(CONDUCT.notices.pollEvery + 5 * SECOND);
}

/** A poll is claimed just before its request leaves, and that is the moment compared with its due time. */
async function logLateness({ platform: { db } }: Rig): Promise<void> {
  await db.query(sql`CREATE UNLOGGED TABLE lateness (ms float8)`);
  await db.query(sql`
    CREATE FUNCTION log_lateness() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO lateness VALUES (1000 * extract(epoch FROM clock_timestamp() - OLD.due_at)); RETURN NULL; END'`);
  await db.query(sql`
    CREATE TRIGGER log_lateness AFTER UPDATE ON feeds FOR EACH ROW
    WHEN (OLD.kind IN ('notices', 'realtime') AND OLD.due_at <= clock_timestamp() AND NEW.due_at > OLD.due_at)
    EXECUTE FUNCTION log_lateness()`);
}

async function atSize(templates: Template[], feeds: number, boards: number) {
  note(`${feeds} realtime feeds and ${boards} notice sources`);
  const quiet = { mostLogLines: 10 };
  const operators = await times(feeds, (n) =>
    startBusOperator({ ...quiet, lines: 3, publishEvery: 15 + (n % 16) }),
  );
  const noticeBoards = await times(boards, () => startNoticeBoard(quiet));
  const shops = await startShops({
    stores: 100,
    pagesEach: 1500,
    latencyMs: 300,
    page: repeating(templates),
  });

  for (const board of noticeBoards) board.publish({ headline: 'Line 1 is diverted', lines: ['1'] });

  return withRig(async (rig) => {
    for (const app of ['scheduler', 'product-worker', 'notice-worker', 'gtfs-worker']) await rig.run(app);

    await applySources(rig.platform, SOURCE_KINDS, {
      stores: shops.sites.map(({ url, port }) => ({ id: `shop-${port}`, url })),
      notices: noticeBoards.map(({ port, feedUrl }) => ({
        id: `board-${port}`,
        operator: 'Board',
        feed: feedUrl,
      })),
      transit: operators.map(({ port, url }) => ({
        id: `buses-${port}`,
        operator: 'Buses',
        schedule: `${url}/gtfs.zip`,
        realtime: [`${url}/vehicles.pb`],
      })),
    });
    await settle(rig);
    await logLateness(rig);

    const before = shops.served();
    const { parts } = await rig.measure(() => delay(MEASURED_MS));
    const late = (await rig.platform.db.query<{ ms: number }>(sql`SELECT ms FROM lateness`)).map(
      ({ ms }) => ms,
    );
    const onTime = late.filter((ms) => ms <= 1000).length / late.length;
    const pagesPerSecond = ((shops.served() - before) / MEASURED_MS) * 1000;

    note(`CPU in ms: ${JSON.stringify(parts)}`);
    return {
      onTime,
      text: `${(onTime * 100).toFixed(1)}% of ${late.length} polls (99th percentile ${figure(percentile(late, 0.99), 'ms')}), crawling ${figure(pagesPerSecond)} pages a second`,
    };
  }).finally(() =>
    Promise.all([shops.close(), ...[...operators, ...noticeBoards].map((site) => site.close())]),
  );
}

/** Whether polls keep their times while a crawl takes all the CPU it can. */
export const polls: Section = async (folder) => {
  const templates = realTemplates(folder);
  const [small, large] = [await atSize(templates, 20, 100), await atSize(templates, 200, 1000)];

  return [
    {
      work: '200 realtime feeds and 1,000 notice sources: polls within a second of their time',
      ours: large.text,
      beside: `A tenth: ${small.text}`,
      target: '99%',
      met: large.onTime >= 0.99,
    },
  ];
};
