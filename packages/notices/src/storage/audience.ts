import { type Queryable, sql } from '@mannerly/db';
import { lineTopic, operatorTopic, stopTopic } from '../topics.ts';

export interface Affected {
  /** The sources that report it. */
  sourceIds: string[];
  lines: string[];
  stops: string[];
}

/**
 * Gives the topics of anything that these sources report. A rider follows an operator's line and should not
 * have to know which of its sources speaks, so the topics name every source of the same operator.
 */
export async function riderTopics(
  db: Queryable,
  sourceIds: string[],
): Promise<(affected: Affected) => string[]> {
  const rows = await db.query<{ id: string; siblings: string[] }>(sql`
    SELECT id, ARRAY(SELECT id FROM sources WHERE name = own.name AND kind <> 'store' ORDER BY id) AS siblings
    FROM sources own WHERE id = ANY (${sourceIds})`);
  const siblings = new Map(rows.map((row) => [row.id, row.siblings]));

  return (affected) =>
    [...new Set(affected.sourceIds.flatMap((id) => siblings.get(id) ?? []))].flatMap((id) => [
      operatorTopic(id),
      ...affected.lines.map((line) => lineTopic(id, line)),
      ...affected.stops.map((stop) => stopTopic(id, stop)),
    ]);
}
