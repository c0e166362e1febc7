// The traffic that stores get from us. A click is an offer and a day, and nothing else.
import type { Queryable } from '@mannerly/db';
import { DAY, after } from '@mannerly/platform';
import { licenceSchema } from '@mannerly/polling';
import * as z from 'zod';
import { addClick, clickRowsAfter, sumClicks } from '../storage/comparison/clicks.ts';

const ROWS_PER_QUERY = 2000;

export const clickRecord = z.object({
  day: z.string().describe('In UTC.'),
  source: z.string(),
  offerId: z.number(),
  productId: z.number(),
  name: z.string().nullable(),
  url: z.string(),
  clicks: z.number(),
  licence: licenceSchema,
});

export const clicksAnswerSchema = z.object({
  stores: z.array(z.object({ source: z.string(), store: z.string(), clicks: z.number() })),
  days: z.array(clickRecord.pick({ day: true, clicks: true })),
  offers: z
    .array(clickRecord.pick({ offerId: true, productId: true, name: true, source: true, clicks: true }))
    .describe('The 50 with the most.'),
});

export type StoredClicks = z.infer<typeof clickRecord>;
export type ClicksAnswer = z.infer<typeof clicksAnswerSchema>;

const dayOf = (time: Date) => time.toISOString().slice(0, 10);

/** An offer that the public cannot see is not counted. */
export function countClick(db: Queryable, offerId: number, now: Date): Promise<void> {
  return addClick(db, offerId, dayOf(now));
}

/** Of these stores, or else of all, over so many days up to and including today. A day without clicks is left out. */
export function clickTotals(
  db: Queryable,
  sources: string[] | null,
  days: number,
  now: Date,
): Promise<ClicksAnswer> {
  return sumClicks(db, sources, dayOf(after(now, (1 - days) * DAY)));
}

/** By offer and then by day, a batch at a time. */
export async function* storedClicks(
  db: Queryable,
  { since = new Date(0), source }: { since?: Date; source?: string },
): AsyncGenerator<StoredClicks[]> {
  for (let last = { offerId: 0, day: dayOf(since) }; ;) {
    const rows = await clickRowsAfter(db, last, {
      source: source ?? null,
      firstDay: dayOf(since),
      limit: ROWS_PER_QUERY,
    });

    yield rows;
    if (rows.length < ROWS_PER_QUERY) return;
    last = rows.at(-1)!;
  }
}
