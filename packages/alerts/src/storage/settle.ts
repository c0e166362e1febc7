import { type Db, type Queryable, jsonb, sql } from '@mannerly/db';
import { DAY, after } from '@mannerly/platform';
import type { Outcome, Result } from '../delivery/claim.ts';
import { type WebhookHealth, trackPushService, webhookHealthEvent } from '../delivery/health.ts';
import { channelOf } from '../subscriptions/addresses.ts';
import { HAS_NEWER } from './claims.ts';
import { recordEvents } from './outbox.ts';

const FINISHED = new Set<Outcome['kind']>(['delivered', 'replaced', 'expired', 'withheld', 'gone']);

/** A retry goes behind every first try, so that endpoints which hang cannot keep the others waiting. */
const RETRY_RANK = 1_000_000;

/** A push that is accepted keeps its subscription alive. That is written only this often, to spare a write for each. */
const NOTE_ACTIVITY_MS = 30 * DAY;

/** Names the columns of `rowsOf`. */
const AS_RESULTS = sql`AS r (
  position bigint, id uuid, token uuid, kind text, problem text, "dueAt" timestamptz, "pauseUntil" timestamptz)`;

const STILL_OURS = sql`(d.position, d.subscription_id, d.lease_token) = (r.position, r.id, r.token)`;

function rowsOf(results: Result[]) {
  return results.map(({ claim, outcome }) => ({
    position: claim.position,
    id: claim.subscriptionId,
    token: claim.leaseToken,
    ...outcome,
  }));
}

function subscriptionsOf(results: Result[]) {
  return { id: { in: [...new Set(results.map(({ claim }) => claim.subscriptionId))] } };
}

async function removeFinished(tx: Queryable, results: Result[]): Promise<void> {
  await tx.query(sql`
    DELETE FROM deliveries d USING jsonb_to_recordset(${jsonb(rowsOf(results))}) ${AS_RESULTS} WHERE ${STILL_OURS}`);
}

async function keepUnfinished(tx: Queryable, results: Result[], toDevice: boolean, now: Date): Promise<void> {
  await tx.query(sql`
    UPDATE deliveries d SET
      lease_token = NULL,
      lease_expires_at = NULL,
      attempts = attempts + (r.kind <> 'postponed')::int,
      problem = CASE WHEN r.kind = 'postponed' AND attempts > 0 THEN d.problem ELSE r.problem END,
      rank = CASE WHEN r.kind = 'retried' THEN ${RETRY_RANK} ELSE rank END,
      due_at = CASE WHEN ${toDevice} AND ${HAS_NEWER} THEN ${now} ELSE r."dueAt" END
    FROM jsonb_to_recordset(${jsonb(rowsOf(results))}) ${AS_RESULTS} WHERE ${STILL_OURS}`);
}

function changesSubscription({ claim, outcome }: Result): boolean {
  if (outcome.kind === 'delivered') return claim.failingSince !== null;

  return outcome.kind === 'switched-off' || ('pauseUntil' in outcome && !!outcome.pauseUntil);
}

/** Stores pauses, switch-offs and recoveries, and tells the operator of a webhook's. */
async function updateSubscriptions(tx: Queryable, results: Result[], now: Date): Promise<void> {
  const rows = await tx.query<WebhookHealth & { isNews: boolean }>(sql`
    UPDATE subscriptions s SET
      paused_until = greatest(paused_until, heard.pause_until),
      off_reason = coalesce(heard.off_reason, s.off_reason),
      failing_since = CASE
        WHEN coalesce(heard.off_reason, s.off_reason) IS NOT NULL THEN coalesce(failing_since, ${now})
        WHEN NOT delivered THEN failing_since END
    FROM (
      SELECT id, max("pauseUntil") AS pause_until, max(problem) FILTER (WHERE kind = 'switched-off') AS off_reason,
             bool_or(kind = 'delivered') AS delivered,
        (SELECT failing_since IS NOT NULL FROM subscriptions WHERE id = r.id FOR NO KEY UPDATE) AS was_failing
      FROM jsonb_to_recordset(${jsonb(rowsOf(results))}) ${AS_RESULTS} GROUP BY id
    ) AS heard
    WHERE s.id = heard.id
    RETURNING s.id, receiver, s.off_reason, channel = 'webhook' AND was_failing <> (failing_since IS NOT NULL) AS is_news`);

  await recordEvents(
    tx,
    rows.filter((row) => row.isNews).map((row) => webhookHealthEvent(row, now)),
    now,
  );
}

/** Adds to the totals. To save a round trip, it also says whether the receiver has failures on record. */
async function count(tx: Queryable, receiver: string, results: Result[]): Promise<{ hadFailures: boolean }> {
  const failing = await tx.query<{ name: string }>(sql`
    WITH counted AS (
      INSERT INTO delivery_counts AS c (channel, outcome, total)
      SELECT ${channelOf(receiver)}, kind, count(*)
      FROM unnest(${results.map(({ outcome }) => outcome.kind)}::text[]) AS kind
      GROUP BY kind ORDER BY kind
      ON CONFLICT (channel, outcome) DO UPDATE SET total = c.total + excluded.total
    )
    SELECT name FROM receivers WHERE name = ${receiver} AND failures > 0`);

  return { hadFailures: failing.length > 0 };
}

/** Stores what became of a batch of deliveries. Until it commits they stay leased, so a crash repeats them. */
export async function settle(db: Db, receiver: string, results: Result[], now: Date): Promise<void> {
  const toDevice = channelOf(receiver) !== 'webhook';
  const finished = results.filter(({ outcome }) => FINISHED.has(outcome.kind));
  const unfinished = results.filter(({ outcome }) => !FINISHED.has(outcome.kind));
  const changed = results.filter(changesSubscription);
  const gone = results.filter(({ outcome }) => outcome.kind === 'gone');
  const longAgo = after(now, -NOTE_ACTIVITY_MS);
  const alive = results.filter(
    ({ claim, outcome }) => outcome.kind === 'delivered' && claim.activeAt < longAgo,
  );

  await db.transaction(async (tx) => {
    const { subscription } = tx.prisma;

    if (changed.length > 0) await updateSubscriptions(tx, changed, now);
    if (alive.length > 0)
      await subscription.updateMany({ where: subscriptionsOf(alive), data: { activeAt: now } });
    if (gone.length > 0) await subscription.deleteMany({ where: subscriptionsOf(gone) });
    if (finished.length > 0) await removeFinished(tx, finished);
    if (unfinished.length > 0) await keepUnfinished(tx, unfinished, toDevice, now);

    const { hadFailures } = await count(tx, receiver, results);
    if (toDevice) await trackPushService(tx, { name: receiver, hadFailures }, results, now);
  });
}
