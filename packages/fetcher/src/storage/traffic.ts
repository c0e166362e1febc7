import { type Bot, DAY, HOUR, type WorkKind, after } from '@mannerly/platform';
import { type Queryable, type Sql, jsonb, sql } from '@mannerly/db';
import { type OwnerRequests, readOwnerRequests } from '../owner-requests.ts';

const KEPT_MS = 90 * DAY;

export interface TrafficHour {
  hour: Date;
  bot: Bot;
  /** changed, not-modified, unchanged, probed, robots, redirect, gone, refused, failed or disallowed. */
  outcome: string;
  /** For `disallowed`, the requests that were not made. */
  requests: number;
  bytes: number;
  peak: number;
}

/** Counts one lease's requests in memory, so that they are written once, as the lease is given back. */
export function createTrafficCount(host: string, bot: Bot) {
  const counts = new Map<string, TrafficHour>();

  return {
    count(outcome: string, at: Date, { bytes = 0, inFlight = 0 } = {}) {
      const hour = new Date(at.getTime() - (at.getTime() % HOUR));
      const key = `${hour.getTime()} ${outcome}`;
      const entry = counts.get(key) ?? { hour, bot, outcome, requests: 0, bytes: 0, peak: 0 };

      entry.requests += 1;
      entry.bytes += bytes;
      entry.peak = Math.max(entry.peak, inFlight);
      counts.set(key, entry);
    },

    /** The statement that adds these counts to the record, or null if there are none. */
    record(): Sql | null {
      const entries = [...counts.keys()].toSorted().map((key) => counts.get(key));
      if (entries.length === 0) return null;

      return sql`
        INSERT INTO traffic (host, hour, bot, outcome, requests, bytes, peak)
        SELECT ${host}, * FROM jsonb_to_recordset(${jsonb(entries)})
          AS entry(hour timestamptz, bot text, outcome text, requests int, bytes bigint, peak int)
        ON CONFLICT (host, hour, bot, outcome) DO UPDATE
        SET requests = traffic.requests + excluded.requests, bytes = traffic.bytes + excluded.bytes,
            peak = greatest(traffic.peak, excluded.peak)`;
    },
  };
}

export interface HostConduct extends OwnerRequests {
  host: string;
  since: Date;
  requests: number;
  /** After decompression. */
  bytes: number;
  peakConcurrency: number;
  /** The share of requests answered 304. */
  notModifiedShare: number | null;
  outcomes: Record<string, number>;
  backOffs: { kind: WorkKind; until: Date; reason: string; strikes: number }[];
  hours: TrafficHour[];
}

/** What a site's owner has asked for, and how we have behaved there since a given time. */
export async function hostConduct(db: Queryable, host: string, since: Date): Promise<HostConduct> {
  const rows = await db.prisma.traffic.findMany({
    where: { host, hour: { gt: after(since, -HOUR) } },
    omit: { host: true },
    orderBy: [{ hour: 'asc' }, { bot: 'asc' }, { outcome: 'asc' }],
  });
  const closed = await db.prisma.lane.findMany({
    where: { host, closedUntil: { gt: since } },
    orderBy: { kind: 'asc' },
  });

  const hours = rows.map((row) => ({ ...row, bot: row.bot as Bot, bytes: Number(row.bytes) }));
  const backOffs = closed.map(({ kind, closedUntil, closedReason, strikes }) => ({
    kind: kind as WorkKind,
    until: closedUntil!,
    reason: closedReason!,
    strikes,
  }));

  const outcomes: Record<string, number> = {};
  for (const { outcome, requests } of hours) outcomes[outcome] = (outcomes[outcome] ?? 0) + requests;

  const sent = hours.filter((entry) => entry.outcome !== 'disallowed');
  const requests = sent.reduce((sum, entry) => sum + entry.requests, 0);

  return {
    host,
    ...(await readOwnerRequests(db, host)),
    since,
    requests,
    bytes: sent.reduce((sum, entry) => sum + entry.bytes, 0),
    peakConcurrency: sent.reduce((peak, entry) => Math.max(peak, entry.peak), 0),
    notModifiedShare: requests ? (outcomes['not-modified'] ?? 0) / requests : null,
    outcomes,
    backOffs,
    hours,
  };
}

export async function forgetOldTraffic(db: Queryable, now: Date): Promise<void> {
  await db.prisma.traffic.deleteMany({ where: { hour: { lt: after(now, -KEPT_MS) } } });
}
