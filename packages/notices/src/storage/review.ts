// What every good read of a list does for the things that wait: entries that have gone missing, dates that have moved,
// planned notices and wordings that flap. A read that finds no change counts as much as any other.
import type { Queryable } from '@mannerly/db';
import { HOUR } from '@mannerly/platform';
import { type HeldChange, type SweepingChange, findSource, heldChanges, weighRead } from '@mannerly/polling';
import { stillMissing } from '../life/absence.ts';
import type { Identity } from '../life/identity.ts';
import type { Context } from '../life/life-cycle.ts';
import { isSweeping } from '../life/news.ts';
import { LIST_PATIENCE } from '../life/patience.ts';
import { digest } from '../text/fingerprint.ts';
import { openBatch } from './batch.ts';
import type { List } from './list-entries.ts';
import { redateNotices } from './notices.ts';

/**
 * Part of a feed's stored state. A poll's `store` fills it in, and the polling loop writes the state after that.
 * It spares the polls that have nothing to review a query.
 */
export interface ReviewMark {
  /** In milliseconds. Null while nothing waits. */
  dueAt: number | null;
}

/** A feed with no mark has not been reviewed yet. */
export function isReviewDue(mark: ReviewMark | undefined, now: Date): boolean {
  return !mark || (mark.dueAt !== null && mark.dueAt <= now.getTime());
}

/** What is held of a list: the entries that left it together, or the new dates of its notices. */
export interface HeldList {
  kind: List['kind'];
  feedId: number;
  missing: string[];
  dates: { id: string; date: number }[];
}

/** A smaller difference is a correction, or a feed that dates its entries by the clock. */
const REDATED_BY_MS = HOUR;

export function aspectsOf({ kind, feedId }: List) {
  return { missing: kind === 'alert' ? `alerts ${feedId}` : 'notices', dates: 'notice dates' };
}

/** The entries that may be waiting. Only a reader's have dates, so of a GTFS feed's thousands most are left alone. */
async function entriesToReview(tx: Queryable, { kind, sourceId }: List) {
  const waiting = [{ missingSince: { not: null } }, { notice: { reviewAt: { not: null } } }];

  return tx.prisma.listEntry.findMany({
    where: { sourceId, OR: kind === 'reader' ? [{ listed: true }, ...waiting] : waiting },
    select: {
      id: true,
      feedId: true,
      listed: true,
      missingSince: true,
      identity: true,
      notice: { select: { id: true, publishedAt: true, reviewAt: true } },
    },
    orderBy: { id: 'asc' },
  });
}

type Entry = Awaited<ReturnType<typeof entriesToReview>>[number];

function newDates(listed: Entry[]): HeldList['dates'] {
  return listed.flatMap(({ identity, notice }) => {
    const date = (identity as unknown as Identity).publishedAt;

    return date !== null && Math.abs(date - notice.publishedAt.getTime()) >= REDATED_BY_MS
      ? [{ id: notice.id, date }]
      : [];
  });
}

/** Puts a list's sweeping changes to the shared policy. Answers with what must not be applied yet. */
async function weighList(tx: Queryable, list: List, found: { missing: Entry[]; listed: Entry[] }, now: Date) {
  const { kind, feedId, sourceId } = list;
  const aspects = aspectsOf(list);
  const held = await heldChanges<HeldList>(tx, { sourceIds: [sourceId] });
  const heldAs = (aspect: string) => held.find((change) => change.aspect === aspect)?.observation;

  async function isHeld(aspect: string, change: SweepingChange<HeldList> | null): Promise<boolean> {
    if (!change && !heldAs(aspect)) return false;

    const agreesWith = ({ dates }: HeldList) => digest(dates) === digest(change?.observation.dates);
    const weighing = { aspect, change, agreesWith, patience: LIST_PATIENCE };

    return (await weighRead(tx, (await findSource(tx, sourceId))!, weighing, now)) === 'held';
  }

  // Only entries that left in one read are held together, and the hold lasts while most of them stay away.
  const heldIds = heldAs(aspects.missing)?.missing;
  const together = found.missing
    .filter(({ id, missingSince }) =>
      heldIds ? heldIds.includes(id) : missingSince!.getTime() === now.getTime(),
    )
    .map(({ id }) => id);
  const outOf = heldIds?.length ?? (together.length && (await countListed(tx, list)));
  const missingChange = isSweeping(together.length, outOf) && {
    reason: `${together.length} notices left the list at once.`,
    observation: { kind, feedId, missing: together, dates: [] },
  };

  const dates = newDates(found.listed);
  const datesChange = isSweeping(dates.length, found.listed.length) && {
    reason: `${dates.length} of the list’s ${found.listed.length} notices changed their dates at once.`,
    observation: { kind, feedId, missing: [], dates },
  };

  return {
    heldIds: new Set((await isHeld(aspects.missing, missingChange || null)) ? together : []),
    areDatesHeld: kind === 'reader' && (await isHeld(aspects.dates, datesChange || null)),
    dates,
  };
}

function countListed(tx: Queryable, { sourceId, feedId, kind }: List): Promise<number> {
  return tx.prisma.listEntry.count({
    where: { sourceId, listed: true, ...(kind === 'alert' && { feedId }) },
  });
}

/** The polling loop records a read after it is stored, so the feed's row still tells of the polls before it. */
async function wasFailing(tx: Queryable, { feedId }: List): Promise<boolean> {
  return (await tx.prisma.feed.count({ where: { id: feedId, failures: { gt: 0 } } })) > 0;
}

/** Counts a good read, in its transaction. Answers with the time from which the next one has something to review. */
export async function reviewList(tx: Queryable, list: List, context: Context): Promise<ReviewMark['dueAt']> {
  const { now } = context;
  const entries = await entriesToReview(tx, list);
  const missing = entries.filter(
    ({ feedId, missingSince }) => missingSince && (list.kind === 'reader' || feedId === list.feedId),
  );
  const listed = entries.filter((entry) => entry.listed && !entry.missingSince);
  const due = entries.filter(({ notice: { reviewAt } }) => reviewAt && reviewAt <= now);

  const { heldIds, areDatesHeld, dates } = await weighList(tx, list, { missing, listed }, now);
  const batch = await openBatch(
    tx,
    list,
    [...missing, ...due].map(({ notice }) => notice.id),
    context,
  );

  for (const { id } of due) batch.apply(batch.entry(id)!, { type: 'unchanged' });

  const afterFailures = missing.length > 0 && (await wasFailing(tx, list));

  for (const { id, missingSince } of missing) {
    const entry = batch.entry(id)!;
    const { absence, isGone } = stillMissing(entry.absence!, now, afterFailures);

    if (isGone && !heldIds.has(id))
      batch.apply(
        { ...entry, absence, listed: false, missingSince: null },
        { type: 'dropped', since: missingSince! },
      );
    else batch.keep({ ...entry, absence });
  }

  await batch.save();
  if (!areDatesHeld) await redateNotices(tx, dates);
  if (areDatesHeld || missing.length + due.length > 0) return now.getTime();

  const times = entries.flatMap(({ notice }) => notice.reviewAt?.getTime() ?? []);

  return times.length > 0 ? Math.min(...times) : null;
}

/** Applies a list's held change at once, because the operator has accepted it. */
export async function acceptHeldList(tx: Queryable, held: HeldChange, context: Context): Promise<void> {
  const { kind, feedId, missing, dates } = held.observation as HeldList;
  const entries = await tx.prisma.listEntry.findMany({
    where: { id: { in: missing }, missingSince: { not: null } },
    select: { id: true, noticeId: true, missingSince: true },
  });
  const noticeIds = entries.map(({ noticeId }) => noticeId);
  const batch = await openBatch(tx, { kind, feedId, sourceId: held.sourceId }, noticeIds, context);

  for (const { id, missingSince } of entries)
    batch.apply(
      { ...batch.entry(id)!, listed: false, missingSince: null },
      { type: 'dropped', since: missingSince! },
    );

  await batch.save();
  await redateNotices(tx, dates);
}
