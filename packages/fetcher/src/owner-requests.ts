import { DAY, WORK_KINDS } from '@mannerly/platform';
import { type Db, type Queryable, lock } from '@mannerly/db';
import { wakeLanes } from './storage/lanes.ts';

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

function withRequest(before: OwnerRequests, request: OwnerRequest): OwnerRequests {
  switch (request.action) {
    case 'slow':
      return { ...before, delayMs: request.delayMs };
    case 'exclude':
      return { ...before, excluded: [...new Set([...before.excluded, ...request.paths])].toSorted() };
    case 'include':
      return { ...before, excluded: before.excluded.filter((path) => !request.paths.includes(path)) };
    case 'stop':
    case 'resume':
      return { ...before, stopped: request.action === 'stop' };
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
    await lock(tx, `host ${host}`);

    const asked = withRequest(await readOwnerRequests(tx, host), request);
    await tx.prisma.host.upsert({ where: { host }, create: { host, ...asked }, update: asked });
    await wakeLanes(
      tx,
      WORK_KINDS.map((kind) => ({ host, kind })),
      now,
    );
  });
}

export async function readOwnerRequests(db: Queryable, host: string): Promise<OwnerRequests> {
  const row = await db.prisma.host.findUnique({
    where: { host },
    select: { stopped: true, delayMs: true, excluded: true },
  });

  return row ?? { stopped: false, delayMs: 0, excluded: [] };
}
