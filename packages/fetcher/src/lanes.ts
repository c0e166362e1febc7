import { DAY, type WorkKind, after } from '@mannerly/platform';
import { type Queryable, type SqlRunner, empty, prepared, sql } from '@mannerly/db';

export interface DueLane {
  host: string;
  kind: WorkKind;
  dueAt: Date;
  /** How many turns it has had, which tells one job for it from the next. */
  turns: number;
}

export interface Closure {
  until: Date;
  reason: string;
  strikes: number;
}

interface Wanted {
  kinds: readonly WorkKind[];
  by: Date;
  limit: number;
  hosts?: string[];
  /** Whether to include lanes whose holder let the lease run out. True unless given. */
  lapsed?: boolean;
}

/** Lanes with work due by `by` and nobody on them, longest waiting first. The limit is for each kind. */
export function dueLanes(
  db: Queryable,
  { kinds, by, limit, hosts, lapsed = true }: Wanted,
): Promise<DueLane[]> {
  return db.query<DueLane>(prepared`
    SELECT due.* FROM unnest(${kinds}::text[]) WITH ORDINALITY AS wanted(kind, place), LATERAL (
      SELECT host, kind, due_at, turns FROM lanes
      WHERE kind = wanted.kind AND due_at <= ${by}
        AND (lease_expires_at IS NULL OR (${lapsed} AND lease_expires_at < clock_timestamp()))
        ${hosts ? sql`AND host = ANY(${hosts})` : empty}
      ORDER BY due_at LIMIT ${limit}
    ) AS due
    ORDER BY due_at, place`);
}

/** Says that these lanes may have work by `at`. A needless call costs one empty turn and no request. */
export async function wakeLanes(
  db: Queryable,
  lanes: { host: string; kind: WorkKind }[],
  at: Date,
): Promise<void> {
  await db.query(sql`
    INSERT INTO lanes (host, kind, due_at)
    SELECT DISTINCT host, kind, ${at}::timestamptz
    FROM unnest(${lanes.map((lane) => lane.host)}::text[], ${lanes.map((lane) => lane.kind)}::text[]) AS lane(host, kind)
    ORDER BY host, kind
    ON CONFLICT (host, kind) DO UPDATE
    SET due_at = greatest(least(lanes.due_at, excluded.due_at), lanes.closed_until), woken = true`);
}

/** Holds scheduled turns back for a moment, so that a person waiting for a busy lane gets it next. */
export async function reserveLane(db: Queryable, host: string, kind: WorkKind): Promise<void> {
  await db.query(sql`
    UPDATE lanes SET reserved_until = clock_timestamp() + interval '1 second'
    WHERE host = ${host} AND kind = ${kind}`);
}

interface Closing {
  host: string;
  kinds: readonly WorkKind[];
  reason: string;
  now: Date;
  /** Doubles with each closure that follows soon after the last. Without it, only `atLeastUntil` counts. */
  closedFor?: { first: number; longest: number };
  atLeastUntil?: Date | null;
}

/** Needs no lease: whoever hears a refusal must write it down. A closure is never shortened. */
export async function closeLanes(db: SqlRunner, closing: Closing): Promise<Closure> {
  const { host, kinds, reason, now, closedFor, atLeastUntil = null } = closing;
  const { first = 0, longest = 0 } = closedFor ?? {};

  // Answers to requests that were already in flight are part of the same refusal.
  const strikes = closedFor
    ? sql`CASE WHEN lanes.closed_until > ${now} THEN greatest(lanes.strikes, 1)
               WHEN lanes.closed_until > ${after(now, -Math.min(longest, DAY))} THEN lanes.strikes + 1
               ELSE 1 END`
    : sql`lanes.strikes`;
  const until = sql`greatest(lanes.closed_until, excluded.closed_until, ${now}::timestamptz
    + least(${longest}::float8, ${first}::float8 * 2 ^ least(${strikes} - 1, 30)) * interval '1 millisecond')`;

  const [closure] = await db.query<Closure>(sql`
    INSERT INTO lanes (host, kind, closed_until, closed_reason, strikes)
    SELECT ${host}, kind, greatest(${after(now, first)}::timestamptz, ${atLeastUntil}), ${reason}, ${closedFor ? 1 : 0}
    FROM unnest(${kinds}::text[]) AS kind
    ON CONFLICT (host, kind) DO UPDATE
    SET strikes = ${strikes}, closed_until = ${until}, closed_reason = excluded.closed_reason,
        due_at = CASE WHEN lanes.due_at IS NOT NULL THEN greatest(lanes.due_at, ${until}) END
    RETURNING closed_until AS until, closed_reason AS reason, strikes`);

  return closure!;
}
