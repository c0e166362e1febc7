import { type NewEvent, UNTIL_FURTHER_NOTICE, recordEvents } from '@mannerly/alerts';
import { MINUTE, SECOND, after } from '@mannerly/platform';
import type { Db, Prisma, Queryable } from '@mannerly/db';
import { topicsFor } from '@mannerly/notices';
import { LANGUAGES } from '@mannerly/text';
import type { Disruption } from '../answers/shapes.ts';
import { type DisruptionChange, EXPIRES_AFTER } from '../disruptions/watch.ts';
import { type Worded, wordsFor } from '../disruptions/wording.ts';
import type { Timetable } from '../schedule/timetable.ts';

const PUSH_WITHIN = 30 * MINUTE;

export const WITH_SOURCE = { source: { select: { name: true, licence: true, restricted: true } } } as const;

type Row = Prisma.DisruptionGetPayload<{ include: typeof WITH_SOURCE }>;

export function disruptionOf(row: Row): Disruption {
  const { id, sourceId, source, routeId, line, kind, facts, stopIds, status } = row;
  const worded = { operator: source.name, line, kind, facts, status } as unknown as Worded;
  const { title, body } = wordsFor(worded, 'en');

  return {
    id,
    source: sourceId,
    routeId,
    ...worded,
    title,
    text: body,
    stopIds,
    measured: true,
    startedAt: row.startedAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
    licence: source.licence as Disruption['licence'],
  };
}

function eventOf(row: Row, action: NewEvent['action'], topics: string[], now: Date): NewEvent {
  const data = disruptionOf(row);
  const { title, text: body, operator, licence, status } = data;
  const about = { disruptionId: String(row.id), lines: [row.line], stops: row.stopIds };
  const inLanguage = Object.fromEntries(LANGUAGES.map((language) => [language, wordsFor(data, language)]));

  return {
    type: 'disruption',
    action,
    subject: `disruption:${row.id}`,
    topics,
    data,
    push: { title, body, inLanguage, url: null, source: operator, licence, about },
    // Losing sight of a disruption is no all-clear, so only webhooks hear of it.
    silent: status === 'expired',
    expiresAt: after(now, status === 'expired' ? -SECOND : PUSH_WITHIN),
    holdsUntil: status === 'active' ? UNTIL_FURTHER_NOTICE : null,
    restricted: row.source.restricted,
    sourceIds: [row.sourceId],
  };
}

async function announce(tx: Queryable, rows: Row[], action: NewEvent['action'], now: Date): Promise<void> {
  if (rows.length === 0) return;

  const topics = await topicsFor(
    tx,
    rows.map(({ sourceId, line }) => ({ sourceIds: [sourceId], affects: [{ line }] })),
  );
  const events = rows.map((row, index) => eventOf(row, action, topics[index]!, now));

  await recordEvents(tx, events, now);
}

async function close(
  tx: Queryable,
  where: Prisma.DisruptionWhereInput,
  status: 'ended' | 'expired',
  now: Date,
) {
  const rows = await tx.prisma.disruption.updateManyAndReturn({
    where: { ...where, status: 'active' },
    data: { status, endedAt: now },
    include: WITH_SOURCE,
  });

  await announce(tx, rows, 'ended', now);
}

/** Call with the source locked. When two of its feeds see the same trouble, the first opens it and closes it. */
export async function saveDisruptions(
  tx: Queryable,
  { sourceId, feedId, timetables }: { sourceId: string; feedId: number; timetables: Timetable[] },
  changes: DisruptionChange[],
  now: Date,
): Promise<void> {
  const { disruption } = tx.prisma;

  for (const change of changes) {
    const { routeId, kind } = change;
    const open = { sourceId, routeId, kind, status: 'active' };

    if (!('facts' in change)) {
      await close(tx, { ...open, feedId }, change.action, now);
      continue;
    }

    const found = { facts: change.facts as object, stopIds: change.stopIds };
    const known = await disruption.findFirst({ where: open, select: { id: true, feedId: true } });

    if (!known) {
      const line = timetables.map(({ routes }) => routes.get(routeId)?.name).find(Boolean) ?? routeId;
      const data = { ...open, ...found, feedId, line, startedAt: now };

      await announce(tx, [await disruption.create({ data, include: WITH_SOURCE })], 'new', now);
    } else if (change.action === 'updated' && known.feedId === feedId) {
      const row = await disruption.update({ where: { id: known.id }, data: found, include: WITH_SOURCE });

      await announce(tx, [row], 'updated', now);
    }
  }
}

/** Closes the disruptions whose feed has long had no live data. */
export function expireDisruptions(db: Db, now: Date): Promise<void> {
  return db.transaction(async (tx) => {
    const open = await tx.prisma.disruption.findMany({
      where: { status: 'active' },
      select: { id: true, feedId: true },
    });
    const live = await tx.prisma.realtimeState.findMany({
      where: { liveAt: { gt: after(now, -EXPIRES_AFTER * SECOND) } },
      select: { feedId: true },
    });
    const liveFeeds = new Set(live.map(({ feedId }) => feedId));
    const ids = open.filter(({ feedId }) => !liveFeeds.has(feedId)).map(({ id }) => id);

    if (ids.length > 0) await close(tx, { id: { in: ids } }, 'expired', now);
  });
}
