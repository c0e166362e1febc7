import { DAY, type WorkKind, after } from '@mannerly/platform';
import { type Queryable, type SqlRunner, prepared, sql } from '@mannerly/db';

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
        AND (${hosts ?? null}::text[] IS NULL OR host = ANY(${hosts ?? null}))
      ORDER BY due_at LIMIT ${limit}
    ) AS due
    ORDER BY due_at, place`);
}

/** Lanes that have been due since before this time with no worker on them, less those of stopped hosts. */
export function unattendedLanes(db: Queryable, before: Date): Promise<Omit<DueLane, 'turns'>[]> {
  return db.query<Omit<DueLane, 'turns'>>(sql`
    SELECT host, kind, greatest(due_at, closed_until) AS due_at FROM lanes LEFT JOIN hosts USING (host)
    WHERE due_at < ${before} AND coalesce(closed_until < ${before}, true) AND stopped IS NOT TRUE
      AND coalesce(lease_expires_at < clock_timestamp(), true)`);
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

  // A closure that is still running gains no strike: answers to requests that were in flight are the same refusal.
  const [closure] = await db.query<Closure>(sql`
    INSERT INTO lanes (host, kind, closed_until, closed_reason, strikes)
    SELECT ${host}, kind, greatest(${after(now, first)}::timestamptz, ${atLeastUntil}), ${reason}, ${closedFor ? 1 : 0}
    FROM unnest(${kinds}::text[]) AS kind
    ON CONFLICT (host, kind) DO UPDATE
    SET closed_reason = excluded.closed_reason, (strikes, closed_until, due_at) = (
      SELECT in_a_row, until, CASE WHEN lanes.due_at IS NOT NULL THEN greatest(lanes.due_at, until) END
      FROM (
        SELECT CASE WHEN ${!closedFor} THEN lanes.strikes
                    WHEN lanes.closed_until > ${now} THEN greatest(lanes.strikes, 1)
                    WHEN lanes.closed_until > ${after(now, -Math.min(longest, DAY))} THEN lanes.strikes + 1
                    ELSE 1 END AS in_a_row
      ) AS counted, greatest(lanes.closed_until, excluded.closed_until, ${now}::timestamptz
        + least(${longest}::float8, ${first}::float8 * 2 ^ least(in_a_row - 1, 30)) * interval '1 millisecond') AS until)
    RETURNING closed_until AS until, closed_reason AS reason, strikes`);

  return closure!;
}
