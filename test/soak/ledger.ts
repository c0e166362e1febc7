import { SECOND } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { type BusOperator, type LoggedRequest, type Site, fixAt, isRefusal } from '@mannerly/simweb';
import { crashAfter, crashDuring } from './crashes.ts';
import type { Stage } from './faults.ts';
import { CATALOG_PATH, everListed } from './world.ts';

/** Seconds. A fix may show a bus this far ahead or behind: 30 m of GPS error at 5 m/s. */
const GPS_SLACK = 6;
/** Metres from a stop. A fix nearer than `at` shows a bus there, and one beyond `away` shows that it is not. */
const FROM_STOP = { at: 20, away: 35 };

/** What the sites did, set against what was stored or received. Each is one line, so a repeat shows as well as a loss. */
export interface Account {
  due: string[];
  found: string[];
}

export function differences({ due, found }: Account): string[] {
  const balance = new Map<string, number>();
  for (const line of due) balance.set(line, (balance.get(line) ?? 0) - 1);
  for (const line of found) balance.set(line, (balance.get(line) ?? 0) + 1);

  return [...balance]
    .filter(([, count]) => count !== 0)
    .map(([line, count]) => `${count < 0 ? 'lost' : 'extra'}: ${line}`);
}

async function lines({ world }: Stage, query): Promise<string[]> {
  return (await world.db.query<{ line: string }>(query)).map(({ line }) => line);
}

export function hasRefused({ log }: Site): boolean {
  return log.some(isRefusal);
}

/**
 * With `sparing`, what may not be asked for again so soon is left out: a page that its shop's fault has hit,
 * a shop that has refused, and a catalog whose one read in the run is still to come, failed or was cut off.
 */
export async function prices(stage: Stage, { sparing = true } = {}): Promise<Account> {
  const { shops, catalogs, firstPrices } = stage.world;
  const isRead = (request: LoggedRequest) =>
    request.path === CATALOG_PATH &&
    stage.fleet.senderOf(request) &&
    request.status === 200 &&
    !stage.struck.has(request) &&
    !crashAfter(stage, request);

  const spared = [
    ...shops.flatMap(({ url, log }) =>
      log.filter((request) => stage.struck.has(request)).map(({ path }) => `${url}${path} `),
    ),
    ...[...shops.filter(hasRefused), ...catalogs.filter(({ log }) => !log.some(isRead))].map(
      ({ url }) => `${url}/`,
    ),
  ];
  const counted = (line: string) => !sparing || !spared.some((url) => line.startsWith(url));

  const due = [...firstPrices].flatMap(([shop, first]) =>
    shop.products.flatMap(({ path, price }, at) =>
      [`cost ${first[at]}`, ...(price === first[at] ? [] : [`cost ${price}`, `price-drop to ${price}`])].map(
        (fact) => `${shop.url}${path} ${fact}`,
      ),
    ),
  );
  const found = await lines(
    stage,
    sql`SELECT concat_ws(' ', url, 'cost', prices.price) AS line FROM prices JOIN offers ON id = offer_id
        UNION ALL
        SELECT concat_ws(' ', data->>'url', type, 'to', value) FROM events WHERE subject LIKE 'offer:%'`,
  );

  return { due: due.filter(counted), found: found.filter(counted) };
}

/** Pages that failed though no fault of their shop's hit them, to explain a missing price by. */
export async function strayFailures(stage: Stage): Promise<string[]> {
  const struck = [...stage.struck.keys()].map(({ headers, path }) => `http://${headers.host}${path}`);

  return lines(
    stage,
    sql`SELECT concat_ws(' ', url, visited_at, problem) AS line FROM pages WHERE outcome = 'failed' AND url <> ALL(${struck})`,
  );
}

/** With `sparing`, a board that has refused is left out. */
export async function notices(stage: Stage, since: number, { sparing = true } = {}): Promise<Account> {
  const spared = stage.world.boards.filter((board) => sparing && hasRefused(board));
  const counted = (line: string) => !spared.some(({ url }) => line.startsWith(`${url}/`));

  const due = stage.world.boards.flatMap((board) =>
    everListed(stage.world, board).flatMap(({ slug, publishedAt }) => {
      const url = `${board.url}/notices/${slug}/`;

      return [`${url} stored with its text`, ...(+publishedAt >= since ? [`${url} announced`] : [])];
    }),
  );
  const found = await lines(
    stage,
    sql`SELECT url || CASE WHEN text LIKE '%do odwołania%' THEN ' stored with its text' ELSE ' stored bare' END AS line
        FROM notices
        UNION ALL
        SELECT (push->>'url') || ' announced' FROM events WHERE type = 'notice' AND action = 'new'`,
  );

  return { due: due.filter(counted), found: found.filter(counted) };
}

/** The times of the positions that reached a living worker whole, in seconds. */
function snapshotTimes(stage: Stage, { log, feeds }: BusOperator): number[] {
  return log
    .filter((request) => request.path === '/vehicles.pb' && request.status === 200 && request.endedAt)
    .filter((request) => !stage.struck.has(request) && !crashDuring(stage, request))
    .map(({ endedAt }) => Math.floor(endedAt! / SECOND / feeds.publishEvery) * feeds.publishEvery);
}

/** How far from one of its stops a snapshot shows a trip's bus, GPS error and all. Infinity if it does not show it. */
function metresShown({ fleet }: BusOperator, { id, road }, stop: number, at: number): number {
  const entities = fleet.vehicles(at) as { id: string; vehicle: { position: ReturnType<typeof fixAt> } }[];
  const shown = entities.find((entity) => entity.id === id)?.vehicle.position;
  const { latitude, longitude } = fixAt(road, road.stops[stop], 0, () => 0);
  if (!shown) return Infinity;

  const east = (shown.longitude - longitude) * Math.cos((latitude * Math.PI) / 180);

  return 111_195 * Math.hypot(shown.latitude - latitude, east);
}

/**
 * The buses' arrivals between two times. Each must be stored between the two snapshots that it really fell
 * between, so it may be out by a poll's gap and no more. Only a gap in the feed's own log makes that longer, or a
 * snapshot whose GPS error puts the bus at the stop before it came, or away from it while it stood there.
 */
export async function arrivals(stage: Stage, since: number, until: number): Promise<Account> {
  const [from, to] = [since / SECOND, until / SECOND];
  const rows = await stage.world.db.query<{ key: string; observedAt: Date }>(
    sql`SELECT concat_ws(' ', source_id, trip_id, stop_sequence) AS key, observed_at FROM arrivals`,
  );

  const calls = stage.world.operators.flatMap((operator, n) => {
    const snapshots = snapshotTimes(stage, operator);

    return operator.fleet.journeys(from - 3600, to).flatMap(({ trip, calls }) =>
      calls.flatMap(({ arrivedAt, departedAt }, stop) => {
        if (arrivedAt <= from || departedAt >= to || stop === 0) return [];

        const metres = (at: number) => metresShown(operator, trip, stop, at);
        const leftAt = stop === calls.length - 1 ? Infinity : departedAt;
        const showsComing = (at: number) => at <= arrivedAt - GPS_SLACK && metres(at) > FROM_STOP.away;
        const showsCome = (at: number) =>
          at >= arrivedAt + GPS_SLACK &&
          (at > leftAt + 1 || metres(at) < FROM_STOP.at || metres(at) === Infinity);
        const before = snapshots.findLast(showsComing) ?? arrivedAt;
        const after = snapshots.find(showsCome) ?? arrivedAt;

        return { key: `buses-${n} ${trip.id} ${stop + 1}`, arrivedAt, before, after };
      }),
    );
  });

  return {
    due: calls.map(({ key }) => key),
    found: calls.flatMap(({ key, arrivedAt, before, after }) =>
      rows
        .filter((row) => row.key === key)
        .map(({ observedAt }) => +observedAt / SECOND)
        .map((at) => {
          const [error, early, late] = [at, before, after].map((time) => Math.round(time - arrivedAt));

          return at >= before - GPS_SLACK && at <= after + GPS_SLACK
            ? key
            : `${key}, ${error} s out, between polls at ${early} and ${late} s`;
        }),
    ),
  };
}

/** Only the notices that left their lists have ended, each once. */
export async function endings(stage: Stage): Promise<Account> {
  return {
    due: [...stage.world.withdrawn].map(([{ url }, { slug }]) => `${url}/notices/${slug}/`),
    found: await lines(
      stage,
      sql`SELECT push->>'url' AS line FROM events WHERE type = 'notice' AND action = 'ended'`,
    ),
  };
}

/** Delivery is at least once, so an alert that came again under its own id counts once. */
export async function alerts({ world: { db, hooks } }: Stage): Promise<Account> {
  const events = await db.prisma.event.findMany({ select: { id: true } });

  return {
    due: hooks.flatMap((_, n) => events.map(({ id }) => `webhook-${n} ${id}`)),
    found: [...new Set(hooks.flatMap(({ received }, n) => received.map(({ id }) => `webhook-${n} ${id}`)))],
  };
}
