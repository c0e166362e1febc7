import { type Queryable, type Sql, empty, sql } from '@mannerly/db';
import type { Licence } from '@mannerly/polling';
import type { Arrival } from '../tracking/arrival.ts';

const PAGE_ROWS = 5000;

const iso = (column: Sql) => sql`to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

export type StoredArrival = Arrival & { licence: Licence | null };

/** Source by source, in order of time, a page at a time. */
export async function* streamArrivals(
  db: Queryable,
  { source, since }: { source?: string | undefined; since?: Date | undefined },
): AsyncGenerator<StoredArrival[]> {
  const sources = await db.query<{ id: string; licence: Licence | null }>(sql`
    SELECT id, licence FROM sources WHERE kind = 'transit' ${source ? sql`AND id = ${source}` : empty} ORDER BY id`);

  for (const { id, licence } of sources) {
    for (let from: Date | undefined = since ?? new Date(0); from;) {
      const rest: Sql = sql`FROM arrivals WHERE source_id = ${id} AND observed_at >= ${from}`;

      // A page ends on a whole second, so that arrivals which share one are neither split nor repeated.
      const [last]: { next: Date }[] = await db.query(sql`
        SELECT observed_at + interval '1 second' AS next ${rest} ORDER BY observed_at OFFSET ${PAGE_ROWS} LIMIT 1`);
      const page = await db.query<Arrival>(sql`
        SELECT source_id AS source, route_id, trip_id, service_date, stop_id, stop_sequence,
               ${iso(sql`scheduled_at`)} AS scheduled_at, ${iso(sql`arrived_at`)} AS arrived_at, ${iso(sql`departed_at`)} AS departed_at,
               extract(epoch FROM observed_at - scheduled_at)::int AS delay_seconds, basis
        ${rest} ${last ? sql`AND observed_at < ${last.next}` : empty} ORDER BY observed_at, trip_id, stop_sequence`);

      yield page.map((arrival) => ({ ...arrival, licence }));
      from = last?.next;
    }
  }
}
