import { randomUUID } from 'node:crypto';
import { type Prisma, type Queryable, jsonb, sql } from '@mannerly/db';
import { groupBy } from '@mannerly/platform';
import { type Account, type NoticeState, reportedOnlyBy } from '../life/state.ts';
import { lockNotices, saveNotices } from './notices.ts';

const BATCH = 500;

/** The sources whose entries get notices of their own. */
type Leaving = { restricted: true } | { id: string };
type Entry = Account & { id: string; noticeId: string; source: { restricted: boolean } };

async function separateBatch(tx: Queryable, ids: string[], who: Leaving, now: Date): Promise<void> {
  const stored = await lockNotices(tx, ids);
  const rows = await tx.prisma.listEntry.findMany({
    where: { noticeId: { in: ids } },
    include: { source: { select: { restricted: true } } },
    orderBy: { id: 'asc' },
  });
  const leaves = (entry: Entry) => ('id' in who ? entry.sourceId === who.id : entry.source.restricted);

  const notices = new Map<string, NoticeState>();
  const moves: { id: string; to: string }[] = [];
  const histories: { from: string; to: string }[] = [];

  for (const [from, entries] of groupBy(rows as unknown as Entry[], (entry) => entry.noticeId)) {
    const [notice, to] = [stored.get(from)!, randomUUID()];
    const [leaving, staying] = [entries.filter(leaves), entries.filter((entry) => !leaves(entry))];

    notices.set(from, reportedOnlyBy(notice, staying, leaving, now));
    notices.set(to, reportedOnlyBy(notice, leaving, staying, now));
    moves.push(...leaving.map(({ id }) => ({ id, to })));

    // A revision does not say which of its words are whose, so the earlier ones go wherever they may not be shown.
    if (leaving.some((entry) => entry.source.restricted || entry.sourceId === notice.sourceId))
      histories.push({ from, to });
  }

  await saveNotices(tx, notices);
  await tx.query(sql`
    UPDATE notice_sightings entry SET notice_id = "to"
    FROM jsonb_to_recordset(${jsonb(moves)}) AS move (id uuid, "to" uuid) WHERE entry.id = move.id`);
  await tx.query(sql`
    UPDATE notice_revisions old SET notice_id = "to"
    FROM jsonb_to_recordset(${jsonb(histories)}) AS move ("from" uuid, "to" uuid) JOIN notices ON id = "from"
    WHERE old.notice_id = "from" AND old.revision < notices.revision`);
}

/** Splits each notice of these sources that is reported both by sources that leave and by others. Nobody is told. */
async function separate(tx: Queryable, sourceIds: string[], who: Leaving, now: Date): Promise<void> {
  const sides: Prisma.ListEntryWhereInput[] = [
    { sourceId: { in: sourceIds } },
    { source: who },
    { source: { NOT: who } },
  ];
  const shared = await tx.prisma.notice.findMany({
    where: { AND: sides.map((some) => ({ entries: { some } })) },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  const ids = shared.map(({ id }) => id);

  for (let at = 0; at < ids.length; at += BATCH) await separateBatch(tx, ids.slice(at, at + BATCH), who, now);
}

/** Once licences have changed, parts what may be passed on from what may not. The public part keeps the id. */
export function separateByLicence(tx: Queryable, sourceIds: string[], now: Date): Promise<void> {
  return separate(tx, sourceIds, { restricted: true }, now);
}

/** Leaves nothing of this source in a notice that another reports too. */
export function separateSource(tx: Queryable, sourceId: string, now: Date): Promise<void> {
  return separate(tx, [sourceId], { id: sourceId }, now);
}
