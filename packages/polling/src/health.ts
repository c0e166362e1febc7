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

/** Tells the operator. A `part` of a source, such as its schedule, fails and recovers apart from the rest. */
export async function announceHealth(
  tx: Queryable,
  { id, kind, name, licence }: Source,
  { problem, part }: { problem: string | null; part?: string },
  now: Date,
): Promise<void> {
  const what = part ? `The ${part} of ${name}` : name;
  const title = problem ? `${what} cannot be read` : `${what} is being read again`;

  await recordEvents(
    tx,
    [
      {
        type: 'source-health',
        action: problem ? 'new' : 'ended',
        subject: `source-health:${id}${part ? `:${part}` : ''}`,
        topics: [`source:${id}`],
        data: {
          source: id,
          kind,
          name,
          status: problem ? 'failing' : 'recovered',
          problem,
          at: now,
          licence,
        },
        push: { title, body: problem ?? 'It has recovered.', url: null, source: name, licence },
        expiresAt: after(now, DAY),
        restricted: false,
        sourceIds: [],
      },
    ],
    now,
  );
}
