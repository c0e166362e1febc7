import { SECOND, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { licenceSchema } from '@mannerly/polling';
import type * as z from 'zod';
import { arrivalsBetween } from '../storage/arrivals.ts';
import { arrivalRecord } from '../tracking/arrival-record.ts';

const PAGE_ROWS = 5000;

export const storedArrival = arrivalRecord.extend({ licence: licenceSchema });
export type StoredArrival = z.output<typeof storedArrival>;

/** Source by source, in order of time, a page at a time. */
export async function* streamArrivals(
  db: Queryable,
  { source, since }: { source?: string | undefined; since?: Date | undefined },
): AsyncGenerator<StoredArrival[]> {
  const sources = await db.prisma.source.findMany({
    where: { kind: 'transit', id: source },
    select: { id: true, licence: true },
    orderBy: { id: 'asc' },
  });

  for (const { id, licence } of sources) {
    for (let from: Date | null = since ?? new Date(0); from;) {
      const last: { observedAt: Date } | null = await db.prisma.arrival.findFirst({
        where: { sourceId: id, observedAt: { gte: from } },
        select: { observedAt: true },
        orderBy: { observedAt: 'asc' },
        skip: PAGE_ROWS,
      });
      // A page ends on a whole second, so that arrivals which share one are neither split nor repeated.
      const until: Date | null = last && after(last.observedAt, SECOND);
      const page = await arrivalsBetween(db, id, from, until);

      yield page.map((arrival) => ({ ...arrival, licence: licence as StoredArrival['licence'] }));
      from = until;
    }
  }
}
