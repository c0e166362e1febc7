import { type Queryable, sql } from '@mannerly/db';
import { operatorTopic } from '@mannerly/notices';
import { currentSchedules } from '../storage/schedules.ts';
import type { Credit } from './shapes.ts';

/** The transit sources that one request may see. Every answer starts from this, so none can leak a restricted one. */
export interface Scope {
  db: Queryable;
  now: Date;
  sources: Credit[];
  /** Of the versions in force. */
  scheduleIds: number[];
  licenceOf(sourceId: string): Credit['licence'];
}

/** A source that has left sources.yaml keeps its data, but answers only when it is asked for by name. */
export async function scopeOf(
  db: Queryable,
  who: { admin: boolean; source?: string | undefined },
  now: Date,
): Promise<Scope> {
  const rows = await db.query<Omit<Credit, 'topic'> & { scheduleId: number | null }>(sql`
    SELECT sources.id, name AS operator, licence, coalesce(about->'attributions', '[]') AS attributions,
           about->>'timeZone' AS time_zone, schedule.id AS schedule_id
    FROM sources LEFT JOIN ${currentSchedules(now)} AS schedule ON source_id = sources.id
    WHERE kind = 'transit' AND (${who.admin} OR NOT restricted) AND sources.id = coalesce(${who.source ?? null}, sources.id)
      AND (paused_by IS DISTINCT FROM 'file' OR ${who.source !== undefined})
    ORDER BY sources.id`);
  const licences = new Map(rows.map(({ id, licence }) => [id, licence]));

  return {
    db,
    now,
    sources: rows.map(({ scheduleId: _scheduleId, ...source }) => ({
      ...source,
      topic: operatorTopic(source.id),
    })),
    scheduleIds: rows.flatMap(({ scheduleId }) => scheduleId ?? []),
    licenceOf: (sourceId) => licences.get(sourceId) ?? null,
  };
}

export function sourceIds({ sources }: Scope): string[] {
  return sources.map(({ id }) => id);
}
