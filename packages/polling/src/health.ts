import { recordEvents } from '@mannerly/alerts';
import { DAY, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { Source } from './source.ts';

/**
 * Marks a source as blind: it keeps failing, for the reason in `problem`. With no problem, it has recovered.
 * The operator hears of each change once, however often this is called.
 */
export async function noteHealth(
  tx: Queryable,
  sourceId: string,
  problem: string | null,
  now: Date,
): Promise<void> {
  const [source] = await tx.prisma.source.updateManyAndReturn({
    where: problem
      ? { id: sourceId, blindSince: null }
      : { id: sourceId, blindSince: { not: null }, feeds: { none: { blinding: true } } },
    data: { blindSince: problem ? now : null },
  });
  if (source) await announceHealth(tx, source as unknown as Source, { problem }, now);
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
