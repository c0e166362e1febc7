import { type Db, type Queryable, jsonb, sql } from '@mannerly/db';
import { lockOutbox, numberEvents } from './outbox.ts';
import { EVERYTHING } from '../topics.ts';
import { keepToIndexes } from './keep-to-indexes.ts';

/**
 * An audience is taken in batches, and each batch ranks behind the one before. So transactions stay short, and an
 * event for a few people overtakes one for 100,000, here and again when it is sent.
 */
const FIRST_BATCH = 50;
const LATER_BATCH = 1000;
const EVENTS_A_PASS = 500;
const LATER_BATCHES_A_PASS = 3;

const NO_ONE_YET = '00000000-0000-0000-0000-000000000000';

// Who gets the event `e`. A replay asks the same of newer events.

/** Every topic whose followers it reaches. */
export const TOPICS_REACHED = sql`
  e.topics || ${EVERYTHING}::text || ARRAY(SELECT followed FROM topic_links WHERE also_gets = ANY (e.topics))`;

/** For a row of `subscription_topics`. */
export const PASSES_THRESHOLD = sql`coalesce(e.value <= threshold, true) AND coalesce(e.previous_value > threshold, true)`;

/** For the subscription `s`. */
export const MAY_GET = sql`e.type = ANY (s.types)
  AND (s.channel = 'webhook' OR NOT (e.restricted OR e.silent))
  AND (s.origin <> 'public' OR e.type <> 'source-health')`;

interface Batch {
  position: number;
  size: number;
}

async function nextBatches(tx: Queryable): Promise<Batch[]> {
  const waiting = await tx.query<{ position: number; begun: boolean }>(sql`
    SELECT position, reached IS NOT NULL AS begun FROM events e
    WHERE rank IS NOT NULL AND position IS NOT NULL AND NOT EXISTS (
      SELECT FROM events older WHERE older.subject = e.subject AND older.position < e.position AND older.rank IS NOT NULL
      OFFSET 0)
    ORDER BY rank, position LIMIT ${EVENTS_A_PASS}`);

  return [
    ...waiting.filter(({ begun }) => !begun),
    ...waiting.filter(({ begun }) => begun).slice(0, LATER_BATCHES_A_PASS),
  ].map(({ position, begun }) => ({ position, size: begun ? LATER_BATCH : FIRST_BATCH }));
}

/** Whoever was told of a notice hears how it ends, even if their line has since left it. */
async function inheritTopics(tx: Queryable, positions: number[]): Promise<void> {
  await tx.query(sql`
    UPDATE events e SET topics = ARRAY(SELECT DISTINCT unnest(topics || (
      SELECT topics FROM events older WHERE older.subject = e.subject AND older.position < e.position
      ORDER BY older.position DESC LIMIT 1)))
    WHERE position = ANY (${positions}) AND action <> 'new' AND reached IS NULL`);
}

async function addDeliveries(tx: Queryable, batches: Batch[], now: Date): Promise<void> {
  await tx.query(sql`
    WITH batch AS MATERIALIZED (
      SELECT e.position, e.type, e.subject, e.restricted, e.silent, e.rank, given.size, ARRAY(
        SELECT DISTINCT follower.subscription_id
        FROM unnest(${TOPICS_REACHED}) AS wanted, LATERAL (
          SELECT subscription_id FROM subscription_topics
          WHERE topic = wanted AND subscription_id > coalesce(e.reached, ${NO_ONE_YET})
            AND ${PASSES_THRESHOLD}
          ORDER BY subscription_id LIMIT given.size
        ) AS follower
        ORDER BY 1 LIMIT given.size
      ) AS audience
      FROM jsonb_to_recordset(${jsonb(batches)}) AS given (position bigint, size int)
      JOIN events e ON e.position = given.position
    ), added AS (
      INSERT INTO deliveries (position, subscription_id, subject, receiver, rank, due_at)
      SELECT e.position, follower.id, e.subject, follower.receiver, e.rank, greatest(${now}, follower.paused_until)
      FROM batch e, LATERAL (
        SELECT id, receiver, paused_until FROM subscriptions s WHERE id = ANY (e.audience) AND ${MAY_GET} FOR KEY SHARE
      ) AS follower
      RETURNING subscription_id, subject, due_at
    ), hurried AS (
      -- An older state that waits for a retry would hold up the new one, so it is dealt with now.
      UPDATE deliveries d SET due_at = older.due_at
      FROM (
        SELECT older.position, added.subscription_id, added.due_at FROM added, LATERAL (
          SELECT position FROM deliveries
          WHERE subscription_id = added.subscription_id AND subject = added.subject AND due_at > added.due_at
          FOR UPDATE SKIP LOCKED
        ) AS older OFFSET 0
      ) AS older
      WHERE (d.position, d.subscription_id) = (older.position, older.subscription_id)
    )
    UPDATE events e
    SET reached = b.audience[b.size], rank = CASE WHEN cardinality(b.audience) = b.size THEN b.rank + 1 END
    FROM batch b WHERE e.position = b.position`);
}

/** One short pass of turning events into deliveries. Says whether there was anything to do. */
export async function fanOut(db: Db, now: Date): Promise<boolean> {
  const waiting = await db.prisma.event.findFirst({
    where: { rank: { not: null } },
    select: { rank: true },
    orderBy: { rank: 'asc' },
  });
  if (!waiting) return false;

  await db.transaction(async (tx) => {
    await keepToIndexes(tx);
    await lockOutbox(tx);
    await numberEvents(tx);

    const batches = await nextBatches(tx);
    await inheritTopics(
      tx,
      batches.map(({ position }) => position),
    );
    await addDeliveries(tx, batches, now);
  });

  return true;
}
