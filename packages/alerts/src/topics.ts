import type { Queryable } from '@mannerly/db';

/** Every event carries this topic. Only the admin may follow it. */
export const EVERYTHING = '*';

const RENAMED = 'renamed topics';

export interface TopicLink {
  followed: string;
  alsoGets: string;
}

/** Replaces all of an owner's links. A link is followed one step, never onward through another. */
export async function replaceTopicLinks(tx: Queryable, owner: string, links: TopicLink[]): Promise<void> {
  await tx.prisma.topicLink.deleteMany({ where: { owner } });
  await tx.prisma.topicLink.createMany({
    data: links.map(({ followed, alsoGets }) => ({ owner, followed, alsoGets })),
    skipDuplicates: true,
  });
}

/**
 * Things now go by the topics `to`, and each keeps whoever followed it as `from`, or by a name before that.
 * Their own lists are left alone, since a device or sources.yaml would write the old name back.
 */
export async function passTopicsOn(tx: Queryable, moves: { from?: string; to: string }[]): Promise<void> {
  const { topicLink } = tx.prisma;

  for (const { from, to } of moves) {
    if (!from) continue;

    await topicLink.updateMany({ where: { owner: RENAMED, alsoGets: from }, data: { alsoGets: to } });
    await topicLink.createMany({
      data: { owner: RENAMED, followed: from, alsoGets: to },
      skipDuplicates: true,
    });
  }

  await topicLink.deleteMany({ where: { owner: RENAMED, followed: { in: moves.map((move) => move.to) } } });
}

/** Every topic of these kinds, such as `line:`, that someone follows by name. */
export async function watchedTopicsUnder(db: Queryable, ...prefixes: string[]): Promise<string[]> {
  const rows = await db.prisma.subscriptionTopic.groupBy({
    by: 'topic',
    where: { OR: prefixes.map((prefix) => ({ topic: { startsWith: prefix } })) },
  });

  // `startsWith` is a LIKE, to which an underscore in the prefix is any character.
  return rows.map((row) => row.topic).filter((topic) => prefixes.some((prefix) => topic.startsWith(prefix)));
}
