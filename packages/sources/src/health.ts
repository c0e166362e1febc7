import { recordEvents } from '@mannerly/alerts';
import { DAY, after } from '@mannerly/config';
import { type Queryable, sql } from '@mannerly/db';
import type { Source } from './list/source.ts';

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
  if (!source) return;

  const { id, kind, name, licence } = source;
  const title = problem ? `${name} cannot be read` : `${name} is being read again`;

  await recordEvents(
    tx,
    [
      {
        type: 'source-health',
        action: problem ? 'new' : 'ended',
        subject: `source-health:${id}`,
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
      },
    ],
    now,
  );
}
