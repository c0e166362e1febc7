import { InputError } from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { wakeLanes } from '@mannerly/fetcher';
import { type Feed, type Source, pollEarly } from '@mannerly/polling';
import { type SourceKind, kindOf } from './kind.ts';
import { sourceStatuses } from './status.ts';

/**
 * Brings a source's next visit as far forward as the promises allow, which may be not at all. It asks the site
 * nothing itself, and leaves every gap, closure and promised back-off as it is.
 */
export async function tryNow(db: Db, kinds: SourceKind[], source: Source, now: Date): Promise<void> {
  const kind = kindOf(kinds, source);
  const [status] = await sourceStatuses(db, { kinds, ids: [source.id], now });
  if (!status) return;
  if (status.state === 'paused' || status.state === 'stopped')
    throw new InputError(`It is ${status.stuck}. Resume it first.`);

  await db.transaction(async (tx) => {
    const where = { sourceId: source.id, active: true, named: true };
    const feeds = await tx.prisma.feed.findMany({ where, select: { role: true, host: true, kind: true } });
    const ownLane = kind.ownWork ? [{ host: source.host, kind: kind.ownWork }] : [];

    await pollEarly(
      tx,
      source.id,
      feeds.map(({ role }) => role),
      now,
    );
    await kind.tryEarly?.(tx, source, status.stuck !== null, now);
    await wakeLanes(tx, [...ownLane, ...(feeds as Pick<Feed, 'host' | 'kind'>[])], now);
  });
}
