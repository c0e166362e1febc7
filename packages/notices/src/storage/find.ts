import type { Prisma, Queryable } from '@mannerly/db';
import { stoppedSourceIds } from '@mannerly/polling';
import { recordMaker, selectOf } from '@mannerly/text/records';
import type { Notice, NoticeRevision, NoticeStatus, Statement } from '../notice.ts';
import { noticeRecord, revisionRecord } from '../record.ts';
import { type AudienceFilter, concerning } from './audience.ts';

export interface NoticeFilter extends AudienceFilter {
  ids?: string[];
  /** `current` is `active` or `planned`. */
  status?: NoticeStatus | 'current';
  /** Updated at or after this time. */
  since?: Date;
}

export interface NoticePage {
  limit: number;
  oldestFirst?: boolean;
  /** The last notice of the page before. */
  after?: Pick<Notice, 'id' | 'updatedAt'>;
}

const EXPORT_BATCH = 500;

const SELECT = {
  ...selectOf(
    noticeRecord.omit({ source: true, operator: true, licence: true, status: true, alsoReportedBy: true }),
  ),
  sourceId: true,
  ended: true,
  expiresAt: true,
  startsAt: true,
  entries: {
    select: {
      listed: true,
      source: { select: { id: true, name: true, licence: true, restricted: true, pausedBy: true } },
    },
    orderBy: { sourceId: 'asc' },
  },
} satisfies Prisma.NoticeSelect;

type Row = Prisma.NoticeGetPayload<{ select: typeof SELECT }>;

const makeNotice = recordMaker(noticeRecord);
const makeRevision = recordMaker(revisionRecord);

/** Once all its sources are paused, or stopped by their owners, nobody could tell when a notice ends, so it expires. */
function statusOf(row: Row, stopped: string[], now: Date): NoticeStatus {
  const { ended, expiresAt, startsAt, entries } = row;
  const isRead = entries.some(
    ({ listed, source }) => (listed || expiresAt) && !source.pausedBy && !stopped.includes(source.id),
  );

  if (ended) return 'ended';
  if (!isRead || (expiresAt && expiresAt <= now)) return 'expired';

  return startsAt && startsAt > now ? 'planned' : 'active';
}

/** `statusOf` as a condition. Prisma cannot negate a comparison with a null, so each case names its nulls. */
function hasStatus(status: NoticeFilter['status'], stopped: string[], now: Date): Prisma.NoticeWhereInput {
  const read = { source: { pausedBy: null }, sourceId: { notIn: stopped } };
  const applies = {
    OR: [
      { expiresAt: null, entries: { some: { ...read, listed: true } } },
      { expiresAt: { not: null, gt: now }, entries: { some: read } },
    ],
  };

  switch (status) {
    case undefined:
      return {};
    case 'ended':
      return { ended: true };
    case 'expired':
      return { ended: false, NOT: applies };
    case 'current':
      return { ended: false, ...applies };
    case 'planned':
      return { ended: false, ...applies, startsAt: { gt: now } };
    case 'active':
      return { ended: false, AND: [applies, { OR: [{ startsAt: null }, { startsAt: { lte: now } }] }] };
  }
}

/** Notices as users get them, and whether a licence keeps each from the public. */
export async function readNotices(
  db: Queryable,
  query: Pick<Prisma.NoticeFindManyArgs, 'where' | 'orderBy' | 'take'> & { status?: NoticeFilter['status'] },
  now: Date,
): Promise<{ notice: Notice; restricted: boolean }[]> {
  const { status, where = {}, ...rest } = query;
  const stopped = await stoppedSourceIds(db);
  const rows = await db.prisma.notice.findMany({
    ...rest,
    where: { AND: [where, hasStatus(status, stopped, now)] },
    select: SELECT,
  });

  return rows.map((row) => {
    const sources = [...new Map(row.entries.map(({ source }) => [source.id, source])).values()];
    const credits = sources.map(({ id, name, licence }) => ({ source: id, operator: name, licence }));
    const current = statusOf(row, stopped, now);
    const expiredAt = current === 'expired' && row.expiresAt && row.expiresAt <= now ? row.expiresAt : null;

    return {
      restricted: sources.some((source) => source.restricted),
      notice: makeNotice({
        ...row,
        ...credits.find(({ source }) => source === row.sourceId)!,
        alsoReportedBy: credits.filter(({ source }) => source !== row.sourceId),
        status: current,
        endedAt: row.endedAt ?? expiredAt,
      }),
    };
  });
}

function onward({ after, oldestFirst }: NoticePage): Prisma.NoticeWhereInput {
  if (!after) return {};

  const [beyond, from] = oldestFirst ? (['gt', 'gte'] as const) : (['lt', 'lte'] as const);

  return {
    updatedAt: { [from]: after.updatedAt },
    OR: [{ updatedAt: { [beyond]: after.updatedAt } }, { id: { [beyond]: after.id } }],
  };
}

/** The notices that a reader may be shown by now. */
export function shownTo(admin: boolean | undefined, now: Date): Prisma.NoticeWhereInput {
  return {
    OR: [{ shownFrom: null }, { shownFrom: { lte: now } }],
    entries: admin ? undefined : { none: { source: { restricted: true } } },
  };
}

/** By the time of their last change, the latest first. `source` and `operator` match any source that reports a notice. */
export async function findNotices(
  db: Queryable,
  filter: NoticeFilter,
  page: NoticePage,
  now: Date,
): Promise<Notice[]> {
  const { ids, source, operator, status, since, admin } = filter;
  const order = page.oldestFirst ? 'asc' : 'desc';
  const where: Prisma.NoticeWhereInput = {
    id: ids && { in: ids },
    updatedAt: since && { gte: since },
    AND: [
      onward(page),
      source ? { entries: { some: { sourceId: source } } } : {},
      operator ? { entries: { some: { source: { name: operator } } } } : {},
      shownTo(admin, now),
      ...(await concerning(db, filter)),
    ],
  };
  const found = await readNotices(
    db,
    { where, status, orderBy: [{ updatedAt: order }, { id: order }], take: page.limit },
    now,
  );

  return found.map(({ notice }) => notice);
}

/** The oldest change first, in short queries. */
export async function* streamNotices(db: Queryable, filter: NoticeFilter, now: Date): AsyncGenerator<Notice> {
  let batch: Notice[] = [];

  do {
    batch = await findNotices(
      db,
      filter,
      { limit: EXPORT_BATCH, oldestFirst: true, after: batch.at(-1) },
      now,
    );
    yield* batch;
  } while (batch.length === EXPORT_BATCH);
}

/** The latest first. */
export async function revisionsOf(db: Queryable, noticeId: string, limit: number): Promise<NoticeRevision[]> {
  const rows = await db.prisma.noticeRevision.findMany({
    where: { noticeId },
    orderBy: { revision: 'desc' },
    take: limit,
  });

  return rows.map((row) => makeRevision({ ...row, ...(row.statement as Statement) }));
}

/** How many notices in its own words each of these sources has that have neither ended nor expired. */
export async function countOpenNotices(
  db: Queryable,
  sourceIds: string[],
  now: Date,
): Promise<Map<string, number>> {
  const counts = await db.prisma.notice.groupBy({
    by: ['sourceId'],
    where: {
      sourceId: { in: sourceIds },
      ended: false,
      OR: [{ expiresAt: null }, { expiresAt: { gt: now } }],
    },
    _count: true,
  });

  return new Map(counts.map(({ sourceId, _count }) => [sourceId, _count]));
}
