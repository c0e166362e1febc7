import type { Queryable } from '@mannerly/db';
import { operatorTopic } from '@mannerly/notices';
import { currentVersion } from '../schedule/versions.ts';
import { type About, READY_VERSIONS } from '../storage/schedules.ts';
import type { Credit } from './shapes.ts';

/** The transit sources that one request may see. Every answer starts from this, so none can leak a restricted one. */
export interface Scope {
  db: Queryable;
  now: Date;
  admin: boolean;
  sources: Credit[];
  /** Of the versions in force. */
  scheduleIds: number[];
  sourceOfSchedule: Map<number, string>;
  licenceOf(sourceId: string): Credit['licence'];
}

/** A source that has left sources.yaml keeps its data, but answers only when it is asked for by name. */
export async function scopeOf(
  db: Queryable,
  who: { admin: boolean; source?: string | undefined },
  now: Date,
): Promise<Scope> {
  const rows = await db.prisma.source.findMany({
    where: {
      kind: 'transit',
      ...(!who.admin && { restricted: false }),
      ...(who.source === undefined
        ? { OR: [{ pausedBy: null }, { pausedBy: { not: 'file' } }] }
        : { id: who.source }),
    },
    select: {
      id: true,
      name: true,
      licence: true,
      schedules: { ...READY_VERSIONS, select: { id: true, startsAt: true, about: true } },
    },
    orderBy: { id: 'asc' },
  });
  const sourceOfSchedule = new Map<number, string>();

  const sources = rows.map(({ id, name, licence, schedules }): Credit => {
    const schedule = currentVersion(schedules, now);
    const { attributions = [], timeZone = null } = (schedule?.about ?? {}) as Partial<About>;
    if (schedule) sourceOfSchedule.set(schedule.id, id);

    return {
      id,
      operator: name,
      licence: licence as Credit['licence'],
      attributions,
      timeZone,
      topic: operatorTopic(id),
    };
  });
  const licences = new Map(sources.map(({ id, licence }) => [id, licence]));

  return {
    db,
    now,
    admin: who.admin,
    sources,
    scheduleIds: [...sourceOfSchedule.keys()],
    sourceOfSchedule,
    licenceOf: (sourceId) => licences.get(sourceId) ?? null,
  };
}

export function sourceIds({ sources }: Scope): string[] {
  return sources.map(({ id }) => id);
}
