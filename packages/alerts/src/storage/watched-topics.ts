import { type Queryable, sql } from '@mannerly/db';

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
