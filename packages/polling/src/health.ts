import { recordEvents } from '@mannerly/alerts';
import { DAY, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import type { Source } from './source.ts';

/**
 * Says that a source has gone blind, or with no problem that it sees again. The operator hears of
 * each change once, however often it is said.
 */
export async function noteHealth(
  tx: Queryable,
  sourceId: string,
  problem: string | null,
  now: Date,
): Promise<void> {
  const [source] = await tx.query<Source>(
    problem
      ? sql`UPDATE sources SET blind_since = ${now} WHERE id = ${sourceId} AND blind_since IS NULL RETURNING *`
      : sql`
          UPDATE sources SET blind_since = NULL
          WHERE id = ${sourceId} AND blind_since IS NOT NULL
            AND NOT EXISTS (SELECT FROM feeds WHERE source_id = sources.id AND blinding)
          RETURNING *`,
  );
  if (source) await announceHealth(tx, source, { problem }, now);
}

interface HealthNews {
  /** Which part of the source it is about, if not the whole. */
  part: string | undefined;
  isOver: boolean;
  data: { status: string; problem: string | null; aspect?: string };
  title: string;
  body: string;
}

function tellOperator(
  tx: Queryable,
  { id, kind, name, licence }: Source,
  { part, isOver, data, title, body }: HealthNews,
  now: Date,
): Promise<void> {
  return recordEvents(
    tx,
    [
      {
        type: 'source-health',
        action: isOver ? 'ended' : 'new',
        subject: `source-health:${id}${part ? `:${part}` : ''}`,
        topics: [`source:${id}`],
        data: { source: id, kind, name, ...data, at: now, licence },
        push: { title, body, url: null, source: name, licence },
        expiresAt: after(now, DAY),
        restricted: false,
        sourceIds: [],
      },
    ],
    now,
  );
}

/** Tells the operator. A `part` of a source, such as its schedule, fails and recovers apart from the rest. */
export function announceHealth(
  tx: Queryable,
  source: Source,
  { problem, part }: { problem: string | null; part?: string },
  now: Date,
): Promise<void> {
  const what = part ? `The ${part} of ${source.name}` : source.name;

  return tellOperator(
    tx,
    source,
    {
      part,
      isOver: !problem,
      data: { status: problem ? 'failing' : 'recovered', problem },
      title: problem ? `${what} cannot be read` : `${what} is being read again`,
      body: problem ?? 'It has recovered.',
    },
    now,
  );
}

/** Tells the operator that a sweeping change is held, or how the wait `ended`. */
export function announceHeld(
  tx: Queryable,
  source: Source,
  {
    aspect,
    reason,
    ended,
  }: { aspect: string; reason: string; ended?: 'confirmed' | 'accepted' | 'taken back' },
  now: Date,
): Promise<void> {
  return tellOperator(
    tx,
    source,
    {
      part: `held:${aspect}`,
      isOver: ended !== undefined,
      data: { status: ended ?? 'held', problem: reason, aspect },
      title: `A sweeping change at ${source.name} ${ended ? `was ${ended}` : 'is held'}`,
      body: reason,
    },
    now,
  );
}
