import { randomUUID } from 'node:crypto';
import { groupBy } from '@mannerly/platform';
import { type Queryable, type Sql, jsonb, sql } from '@mannerly/db';
import { type NoticeState, type View, reportedOnlyBy } from '../life/life-cycle.ts';
import { lockNotices, saveNotices } from './notices.ts';

const BATCH = 500;

type Side = View & { id: string; noticeId: string; restricted: boolean; leaves: boolean };

const SIGHTINGS = sql`notice_sightings seen JOIN sources ON sources.id = seen.source_id`;

async function separateBatch(tx: Queryable, ids: string[], leaves: Sql, now: Date): Promise<void> {
  const stored = await lockNotices(tx, ids);
  const sightings = await tx.query<Side>(sql`
    SELECT seen.id, notice_id, source_id, seen.kind, listed, statement, restricted, ${leaves} AS leaves
    FROM ${SIGHTINGS} WHERE notice_id = ANY (${ids}) ORDER BY seen.id`);

  const notices = new Map<string, NoticeState>();
  const moves: { id: string; to: string }[] = [];
  const histories: { from: string; to: string }[] = [];

  for (const [from, views] of groupBy(sightings, (view) => view.noticeId)) {
    const [notice, to] = [stored.get(from)!, randomUUID()];
    const [leaving, staying] = [views.filter((view) => view.leaves), views.filter((view) => !view.leaves)];

    notices.set(from, reportedOnlyBy(notice, staying, leaving, now));
    notices.set(to, reportedOnlyBy(notice, leaving, staying, now));
    moves.push(...leaving.map(({ id }) => ({ id, to })));

    // A revision does not say which of its words are whose.
    if (leaving.some((view) => view.restricted || view.sourceId === notice.sourceId))
      histories.push({ from, to });
  }

  await saveNotices(tx, notices);
  await tx.query(sql`
    UPDATE notice_sightings seen SET notice_id = "to"
    FROM jsonb_to_recordset(${jsonb(moves)}) AS move (id uuid, "to" uuid) WHERE seen.id = move.id`);
  await tx.query(sql`
    UPDATE notice_revisions old SET notice_id = "to"
    FROM jsonb_to_recordset(${jsonb(histories)}) AS move ("from" uuid, "to" uuid) JOIN notices ON id = "from"
    WHERE old.notice_id = "from" AND old.revision < notices.revision`);
}

/** Of the notices that these sources report, the sightings that `leaves` picks get notices of their own. Nobody is told. */
async function separate(tx: Queryable, sourceIds: string[], leaves: Sql, now: Date): Promise<void> {
  const shared = await tx.query<{ id: string }>(sql`
    SELECT notice_id AS id FROM ${SIGHTINGS}
    WHERE notice_id IN (SELECT notice_id FROM notice_sightings WHERE source_id = ANY (${sourceIds}))
    GROUP BY notice_id HAVING bool_or(${leaves}) AND NOT bool_and(${leaves}) ORDER BY notice_id`);
  const ids = shared.map(({ id }) => id);

  for (let at = 0; at < ids.length; at += BATCH)
    await separateBatch(tx, ids.slice(at, at + BATCH), leaves, now);
}

/** Once licences have changed, parts what may be passed on from what may not. The public part keeps the id. */
export function separateByLicence(tx: Queryable, sourceIds: string[], now: Date): Promise<void> {
  return separate(tx, sourceIds, sql`restricted`, now);
}

/** Leaves nothing of this source in a notice that another reports too. */
export function separateSource(tx: Queryable, sourceId: string, now: Date): Promise<void> {
  return separate(tx, [sourceId], sql`(source_id = ${sourceId})`, now);
}
