import { type Queryable, lock } from '@mannerly/db';
import { DAY, HOUR, after } from '@mannerly/platform';
import { announceHeld } from '../health.ts';
import type { Source } from '../source.ts';
import { type Agreement, type Patience, agreeing, isConfirmed } from './policy.ts';

/** A change to much of a source at once, for the worse or the unlikely. */
export interface SweepingChange<Observation extends object = object> {
  /** For the operator, such as "The sitemap lists 1 of the 840 pages that it listed before." */
  reason: string;
  /** Plain data: what the bot needs to compare a later read with this one, and to apply it. */
  observation: Observation;
}

export interface HeldChange<Observation extends object = object>
  extends SweepingChange<Observation>, Agreement {
  sourceId: string;
  aspect: string;
  heldSince: Date;
  refused: boolean;
}

interface Weighing<Observation extends object> {
  /** What the read is about, such as `prices`. A source holds one change for each aspect. */
  aspect: string;
  /** Null if the read is nothing out of the ordinary. */
  change: SweepingChange<Observation> | null;
  /** Whether this read says the same as the one that is held. */
  agreesWith(held: Observation): boolean;
  patience: Patience;
}

/** A source that flaps is reported to the operator at most this often. */
const RETELL_AFTER_MS = 6 * HOUR;
/** A source that has been steady for this long starts with a clean record. */
const FORGIVEN_AFTER_MS = 3 * DAY;

const keyOf = (sourceId: string, aspect: string) => ({ sourceId_aspect: { sourceId, aspect } });

/** Keeps a read and the operator's decision from overwriting each other. It lasts until the transaction ends. */
export function lockHeld(tx: Queryable, sourceId: string): Promise<void> {
  return lock(tx, `held ${sourceId}`);
}

const wasTold = ({ heldSince, toldAt }: { heldSince: Date | null; toldAt: Date | null }) =>
  heldSince !== null && toldAt !== null && toldAt >= heldSince;

/**
 * Decides whether a good read may be stored now. A sweeping change is held, and the operator told, until enough later
 * reads agree; an ordinary read lets go of whatever was held. Call it in the transaction that would store the read.
 */
export async function weighRead<Observation extends object>(
  tx: Queryable,
  source: Source,
  weighing: Weighing<Observation>,
  now: Date,
): Promise<'believed' | 'held'> {
  const { aspect, change, patience } = weighing;
  const where = keyOf(source.id, aspect);

  // Nearly every read is ordinary and finds nothing held, and costs only this query.
  if (!change && !(await tx.prisma.heldChange.findUnique({ where }))?.heldSince) return 'believed';

  await lockHeld(tx, source.id);
  const last = await tx.prisma.heldChange.findUnique({ where });

  if (!change) {
    if (!last?.heldSince) return 'believed';

    const takenBack = { heldSince: null, observation: {}, refused: false, reversals: last.reversals + 1 };
    await tx.prisma.heldChange.update({ where, data: takenBack });
    if (wasTold(last))
      await announceHeld(tx, source, { aspect, reason: last.reason, ended: 'taken back' }, now);

    return 'believed';
  }

  const agreed = last?.heldSince && weighing.agreesWith(last.observation as Observation) ? last : null;
  const agreement = agreeing(agreed, patience, now);
  const reversals = last && last.seenAt > after(now, -FORGIVEN_AFTER_MS) ? last.reversals : 0;
  const refused = agreed?.refused ?? false;

  if (!refused && isConfirmed(agreement, patience, reversals)) {
    await releaseHeld(tx, source, aspect, 'confirmed', now);

    return 'believed';
  }

  // The operator takes a refused change as settled, so a different one in its place is news to them.
  const earlier = last?.refused && !refused ? null : last;
  const heldSince = earlier?.heldSince ?? now;
  const toldLately = earlier?.toldAt && (wasTold(earlier) || earlier.toldAt > after(now, -RETELL_AFTER_MS));
  const row = {
    ...change,
    ...agreement,
    heldSince,
    reversals,
    refused,
    toldAt: toldLately ? earlier.toldAt : now,
  };

  await tx.prisma.heldChange.upsert({ where, update: row, create: { sourceId: source.id, aspect, ...row } });
  if (!toldLately) await announceHeld(tx, source, { aspect, reason: change.reason }, now);

  return 'held';
}

/** Forgets a held change that has become a fact. The caller stores that fact in the same transaction. */
export async function releaseHeld(
  tx: Queryable,
  source: Source,
  aspect: string,
  ended: 'confirmed' | 'accepted',
  now: Date,
): Promise<void> {
  const where = keyOf(source.id, aspect);
  const last = await tx.prisma.heldChange.findUnique({ where });
  if (!last) return;

  await tx.prisma.heldChange.delete({ where });
  if (last.heldSince) await announceHeld(tx, source, { aspect, reason: last.reason, ended }, now);
}

/** The old state then stands for as long as the source goes on saying this. Answers whether anything was held. */
export async function refuseHeld(tx: Queryable, sourceId: string, aspect: string): Promise<boolean> {
  const { count } = await tx.prisma.heldChange.updateMany({
    where: { sourceId, aspect, heldSince: { not: null } },
    data: { refused: true },
  });

  return count > 0;
}

/** What is held now, oldest first. */
export async function heldChanges<Observation extends object = object>(
  db: Queryable,
  { sourceIds, aspect }: { sourceIds?: string[]; aspect?: string } = {},
): Promise<HeldChange<Observation>[]> {
  const rows = await db.prisma.heldChange.findMany({
    where: { sourceId: sourceIds && { in: sourceIds }, aspect, heldSince: { not: null } },
    omit: { reversals: true, toldAt: true },
    orderBy: { heldSince: 'asc' },
  });

  return rows as unknown as HeldChange<Observation>[];
}
