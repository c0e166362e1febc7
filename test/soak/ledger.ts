import { SECOND } from '@mannerly/config';
import { sql } from '@mannerly/db';
import { LONGEST_GAP } from '../../packages/transit/src/tracking/run.ts';
import type { Stage } from './faults.ts';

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

/** With `sparing`, a page that a shop's own fault has hit is left out: it may not be asked for again for three hours. */
export async function prices(stage: Stage, { sparing = true } = {}): Promise<Account> {
  const { shops, firstPrices } = stage.world;
  const spared = shops.flatMap(({ url, log }) =>
    log.filter((request) => sparing && stage.struck.has(request)).map(({ path }) => `${url}${path} `),
  );
  const counted = (line: string) => !spared.some((url) => line.startsWith(url));

  const due = shops.flatMap((shop, n) =>
    shop.products.flatMap(({ path, price }, at) => [
      `${shop.url}${path} cost ${firstPrices[n]![at]}`,
      `${shop.url}${path} cost ${price}`,
      `${shop.url}${path} price-drop to ${price}`,
    ]),
  );
  const found = await lines(
    stage,
    sql`SELECT concat_ws(' ', url, 'cost', prices.price) AS line FROM prices JOIN offers ON id = offer_id
        UNION ALL
        SELECT concat_ws(' ', data->>'url', type, 'to', value) FROM events WHERE subject LIKE 'offer:%'`,
  );

  return { due: due.filter(counted), found: found.filter(counted) };
}

export async function notices(stage: Stage, since: number): Promise<Account> {
  const due = stage.world.boards.flatMap((board) =>
    board.notices.flatMap(({ slug, publishedAt }) => {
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

  return { due, found };
}

/**
 * The buses' arrivals between two times. One that fell between two polls is interpolated, so after an outage
 * it can be out by as much as the longest gap that the collector bridges.
 */
export async function arrivals(stage: Stage, since: number, until: number): Promise<Account> {
  const [from, to] = [since / SECOND, until / SECOND];
  const calls = stage.world.operators.flatMap(({ fleet }, n) =>
    fleet
      .journeys(from - 3600, to)
      .flatMap(({ trip, calls }) =>
        calls.flatMap(({ arrivedAt, departedAt }, stop) =>
          arrivedAt > from && departedAt < to && stop > 0
            ? { key: `buses-${n} ${trip.id} ${stop + 1}`, arrivedAt }
            : [],
        ),
      ),
  );
  const rows = await stage.world.db.query<{ key: string; observedAt: Date }>(
    sql`SELECT concat_ws(' ', source_id, trip_id, stop_sequence) AS key, observed_at FROM arrivals`,
  );

  return {
    due: calls.map(({ key }) => key),
    found: calls.flatMap(({ key, arrivedAt }) =>
      rows
        .filter((row) => row.key === key)
        .map(({ observedAt }) => Math.round(+observedAt / SECOND - arrivedAt))
        .map((error) => (Math.abs(error) <= LONGEST_GAP ? key : `${key}, ${error} s out`)),
    ),
  };
}

/** Delivery is at least once, so an alert that came again under its own id counts once. */
export async function alerts(stage: Stage): Promise<Account> {
  const { db, hooks, pushService } = stage.world;
  const events = await db.query<{ id: string; type: string }>(sql`SELECT id, type FROM events`);
  const latestNotices = await lines(
    stage,
    sql`SELECT DISTINCT ON (subject) 'browser ' || id AS line FROM events WHERE type = 'notice' ORDER BY subject, serial DESC`,
  );
  const pushed = pushService.received.map(({ message }) => `browser ${String(message.id)}`);

  return {
    due: [...hooks.flatMap((_, n) => events.map(({ id }) => `webhook-${n} ${id}`)), ...latestNotices],
    found: [
      ...new Set(hooks.flatMap(({ received }, n) => received.map(({ id }) => `webhook-${n} ${id}`))),
      ...latestNotices.filter((line) => pushed.includes(line)),
    ],
  };
}
