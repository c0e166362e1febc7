import { type Db, type Queryable, jsonb, sql } from '@mannerly/db';
import { recordEvents } from '../outbox.ts';
import type { ChannelName } from '../subscriptions/addresses.ts';
import type { Outcome } from './attempt.ts';
import { type Claim, HAS_NEWER } from './claim.ts';
import { type WebhookHealth, healthEvent } from './webhook-health.ts';

export interface Result {
  claim: Claim;
  outcome: Outcome;
}

const FINISHED = new Set<Outcome['kind']>(['delivered', 'replaced', 'expired', 'withheld', 'gone']);

/** The results as the table `r`. */
function tableOf(results: Result[]) {
  const rows = results.map(({ claim, outcome }) => ({
    position: claim.position,
    id: claim.subscriptionId,
    token: claim.leaseToken,
    ...outcome,
  }));

  return sql`jsonb_to_recordset(${jsonb(rows)}) AS r (
    position bigint, id uuid, token uuid, kind text, problem text, refused boolean,
    "dueAt" timestamptz, "pauseUntil" timestamptz)`;
}

const STILL_OURS = sql`(d.position, d.subscription_id, d.lease_token) = (r.position, r.id, r.token)`;

async function removeFinished(tx: Queryable, results: Result[]): Promise<void> {
  await tx.query(sql`DELETE FROM deliveries d USING ${tableOf(results)} WHERE ${STILL_OURS}`);
}

async function keepUnfinished(tx: Queryable, results: Result[], toDevice: boolean, now: Date): Promise<void> {
  await tx.query(sql`
    UPDATE deliveries d SET
      lease_token = NULL,
      lease_expires_at = NULL,
      attempts = attempts + (r.problem IS NOT NULL)::int,
      problem = coalesce(r.problem, d.problem),
      due_at = CASE WHEN ${toDevice} AND ${HAS_NEWER} THEN ${now} ELSE r."dueAt" END
    FROM ${tableOf(results)} WHERE ${STILL_OURS}`);
}

function changesSubscription({ claim, outcome }: Result): boolean {
  if (outcome.kind === 'delivered') return claim.failingSince !== null;

  return (
    outcome.kind === 'switched-off' ||
    'refused' in outcome ||
    ('pauseUntil' in outcome && !!outcome.pauseUntil)
  );
}

async function updateSubscriptions(tx: Queryable, results: Result[], now: Date): Promise<void> {
  const rows = await tx.query<WebhookHealth & { turned: boolean }>(sql`
    UPDATE subscriptions s SET
      paused_until = greatest(paused_until, heard.pause_until),
      off_reason = coalesce(heard.off_reason, s.off_reason),
      failing_since = CASE
        WHEN coalesce(heard.off_reason, s.off_reason) IS NOT NULL THEN coalesce(failing_since, ${now})
        WHEN delivered THEN NULL WHEN refused THEN coalesce(failing_since, ${now}) ELSE failing_since END
    FROM (
      SELECT id, max("pauseUntil") AS pause_until, max(problem) FILTER (WHERE kind = 'switched-off') AS off_reason,
             bool_or(kind = 'delivered') AS delivered, bool_or(refused) AS refused,
        (SELECT failing_since IS NOT NULL FROM subscriptions WHERE id = r.id FOR NO KEY UPDATE) AS was_failing
      FROM ${tableOf(results)} GROUP BY id
    ) AS heard
    WHERE s.id = heard.id
    RETURNING s.id, receiver, s.off_reason, channel = 'webhook' AND was_failing <> (failing_since IS NOT NULL) AS turned`);

  await recordEvents(
    tx,
    rows.filter((row) => row.turned).map((row) => healthEvent(row, now)),
    now,
  );
}

async function removeSubscriptions(tx: Queryable, results: Result[]): Promise<void> {
  await tx.query(
    sql`DELETE FROM subscriptions WHERE id = ANY (${results.map(({ claim }) => claim.subscriptionId)})`,
  );
}

async function count(tx: Queryable, channel: ChannelName, results: Result[]): Promise<void> {
  await tx.query(sql`
    INSERT INTO delivery_counts AS c (channel, outcome, total)
    SELECT ${channel}, kind, count(*) FROM unnest(${results.map(({ outcome }) => outcome.kind)}::text[]) AS kind
    GROUP BY kind ORDER BY kind
    ON CONFLICT (channel, outcome) DO UPDATE SET total = c.total + excluded.total`);
}

/** Stores what became of a batch of deliveries. Until it commits they stay leased, so a crash repeats them. */
export async function settle(db: Db, channel: ChannelName, results: Result[], now: Date): Promise<void> {
  const finished = results.filter(({ outcome }) => FINISHED.has(outcome.kind));
  const unfinished = results.filter(({ outcome }) => !FINISHED.has(outcome.kind));
  const changed = results.filter(changesSubscription);
  const gone = results.filter(({ outcome }) => outcome.kind === 'gone');

  await db.transaction(async (tx) => {
    if (changed.length > 0) await updateSubscriptions(tx, changed, now);
    if (gone.length > 0) await removeSubscriptions(tx, gone);
    if (finished.length > 0) await removeFinished(tx, finished);
    if (unfinished.length > 0) await keepUnfinished(tx, unfinished, channel !== 'webhook', now);
    await count(tx, channel, results);
  });
}
