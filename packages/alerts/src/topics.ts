import { type Queryable, jsonb, sql } from '@mannerly/db';

/** Every event carries this topic. Only the admin may follow it. */
export const EVERYTHING = '*';

const RENAMED = 'renamed topics';

export interface TopicLink {
  followed: string;
  alsoGets: string;
}

/** Replaces all of an owner's links. A link is followed one step, never onward through another. */
export async function widenTopics(tx: Queryable, owner: string, links: TopicLink[]): Promise<void> {
  await tx.query(sql`DELETE FROM topic_links WHERE owner = ${owner}`);
  await tx.query(sql`
    INSERT INTO topic_links (owner, followed, also_gets)
    SELECT ${owner}, * FROM jsonb_to_recordset(${jsonb(links)}) AS given (followed text, "alsoGets" text)
    ON CONFLICT DO NOTHING`);
}

/**
 * Things now go by the topics `to`, and each keeps whoever followed it as `from`, or by a name before that.
 * Their own lists are left alone, since a device or sources.yaml would write the old name back.
 */
export async function passTopicsOn(tx: Queryable, moves: { from?: string; to: string }[]): Promise<void> {
  for (const { from, to } of moves.filter((move) => move.from)) {
    await tx.query(
      sql`UPDATE topic_links SET also_gets = ${to} WHERE owner = ${RENAMED} AND also_gets = ${from}`,
    );
    await tx.query(sql`
      INSERT INTO topic_links (owner, followed, also_gets) VALUES (${RENAMED}, ${from}, ${to}) ON CONFLICT DO NOTHING`);
  }

  await tx.query(
    sql`DELETE FROM topic_links WHERE owner = ${RENAMED} AND followed = ANY(${moves.map((move) => move.to)})`,
  );
}

/** Those of the topics that someone follows by name or through a link. Following everything does not count. */
export async function watchedTopics(db: Queryable, topics: string[]): Promise<Set<string>> {
  // Asked as "the next topic in the index": after one popular topic the planner would expect a plain scan to end early.
  const rows = await db.query<{ topic: string }>(sql`
    SELECT asked AS topic
    FROM unnest(${topics}::text[]) AS asked,
         unnest(asked || ARRAY(SELECT followed FROM topic_links WHERE also_gets = asked)) AS way
    WHERE way = (SELECT min(topic) FROM subscription_topics WHERE topic >= way)`);

  return new Set(rows.map((row) => row.topic));
}

/** Every topic with this beginning that someone follows by name. */
export async function watchedTopicsUnder(db: Queryable, prefix: string): Promise<string[]> {
  const rows = await db.query<{ topic: string }>(
    sql`SELECT DISTINCT topic FROM subscription_topics WHERE starts_with(topic, ${prefix})`,
  );

  return rows.map((row) => row.topic);
}
