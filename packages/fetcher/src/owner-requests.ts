import { DAY, WORK_KINDS } from '@mannerly/platform';
import { type Db, type Queryable, type Sql, sql } from '@mannerly/db';
import { wakeLanes } from './lanes.ts';

export interface OwnerRequests {
  stopped: boolean;
  /** Works as a Crawl-delay for every bot. */
  delayMs: number;
  /** Path patterns, written as in robots.txt. */
  excluded: string[];
}

export type OwnerRequest =
  | { action: 'slow'; delayMs: number }
  | { action: 'exclude'; paths: string[] }
  /** Takes these paths off the excluded list. */
  | { action: 'include'; paths: string[] }
  | { action: 'stop' }
  /** Lifts a stop. A delay and excluded paths stay. */
  | { action: 'resume' };

export const LONGEST_DELAY_MS = 7 * DAY;

/** A path pattern from what a person typed: a pattern, a bare path or a whole address. */
export function pathPattern(typed: string): string {
  const url = /^https?:\/\//i.test(typed) ? URL.parse(typed) : null;
  if (url) return url.pathname + url.search;

  return /^[/*]/.test(typed) ? typed : `/${typed}`;
}

function change(request: OwnerRequest): Sql {
  switch (request.action) {
    case 'slow':
      return sql`delay_ms = ${request.delayMs}`;
    case 'exclude':
      return sql`excluded = ARRAY(SELECT DISTINCT unnest(excluded || ${request.paths}::text[]) ORDER BY 1)`;
    case 'include':
      return sql`excluded = ARRAY(SELECT unnest(excluded) EXCEPT SELECT unnest(${request.paths}::text[]) ORDER BY 1)`;
    case 'stop':
      return sql`stopped = true`;
    case 'resume':
      return sql`stopped = false`;
  }
}

/** Workers see it at their next lease renewal. */
export async function recordOwnerRequest(
  db: Db,
  host: string,
  request: OwnerRequest,
  now: Date,
): Promise<void> {
  await db.transaction(async (tx) => {
    await tx.query(sql`INSERT INTO hosts (host) VALUES (${host}) ON CONFLICT DO NOTHING`);
    await tx.query(sql`UPDATE hosts SET ${change(request)} WHERE host = ${host}`);
    await wakeLanes(
      tx,
      WORK_KINDS.map((kind) => ({ host, kind })),
      now,
    );
  });
}

export async function readOwnerRequests(db: Queryable, host: string): Promise<OwnerRequests> {
  const [row] = await db.query<OwnerRequests>(
    sql`SELECT stopped, delay_ms, excluded FROM hosts WHERE host = ${host}`,
  );

  return row ?? { stopped: false, delayMs: 0, excluded: [] };
}
