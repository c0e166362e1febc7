import { passTopicsOn } from '@mannerly/alerts';
import type { Db, Queryable } from '@mannerly/db';
import { operatorTopic } from '../topics.ts';
import { followedTopics } from './audience.ts';
import { findOperators } from './operators.ts';
import { separateSource } from './separate.ts';

/** A follow belongs to the operator, so it passes to the oldest of the operator's other sources. */
async function passFollowsOn(tx: Queryable, sourceId: string): Promise<void> {
  const [operator] = await findOperators(tx, { sourceIds: [sourceId], admin: true });
  const heir = operator?.sources.find(({ id }) => id !== sourceId);
  if (!heir) return;

  const topics = [
    operatorTopic(sourceId),
    ...(await followedTopics(tx, [sourceId])).map(({ topic }) => topic),
  ];

  await passTopicsOn(
    tx,
    topics.map((from) => ({ from, to: from.replace(`:${sourceId}`, `:${heir.id}`) })),
  );
}

/** Deletes a source's notices, and leaves other sources that report the same things with their own. */
export function eraseNotices(db: Db, sourceId: string, now: Date): Promise<void> {
  return db.transaction(async (tx) => {
    await passFollowsOn(tx, sourceId);
    await separateSource(tx, sourceId, now);
    await tx.prisma.notice.deleteMany({ where: { sourceId } });
  });
}
