import { InputError, type Log, SECOND, repeat } from '@mannerly/platform';
import { type Db, type Queryable, jsonb, prepared, sql, storable } from '@mannerly/db';
import { type Body, spool } from '@mannerly/net';
import { type Source, announceHealth } from '@mannerly/polling';
import type { ScheduleOptions } from '../schedule/read-schedule.ts';
import { importSchedule } from './schedules.ts';

const PIECE_BYTES = 2 ** 20;
/** The claim lapses this long after its worker dies, and another takes the import up. */
const CLAIM_MS = 12 * SECOND;
/** An import that keeps killing its worker must not go on doing so. */
const MOST_ATTEMPTS = 5;

interface Claimed {
  sourceId: string;
  hash: string;
  pieces: number;
  attempts: number;
  options: ScheduleOptions;
}

const claimEnd = sql`clock_timestamp() + ${CLAIM_MS} * interval '1 ms'`;

/** Keeps a downloaded archive in place of the last. Its import follows, from here, on whichever worker is free. */
export async function saveArchive(
  db: Queryable,
  sourceId: string,
  { body, hash }: { body: Body; hash: string },
) {
  const pieces = Math.ceil(body.size / PIECE_BYTES);

  for (let position = 0; position < pieces; position++) {
    const start = position * PIECE_BYTES;
    const chunks: Buffer[] = [];
    for await (const chunk of body.stream(start, Math.min(body.size, start + PIECE_BYTES)))
      chunks.push(chunk);

    await db.query(sql`
      INSERT INTO schedule_archive_pieces VALUES (${sourceId}, ${hash}, ${position}, ${Buffer.concat(chunks)})
      ON CONFLICT DO NOTHING`);
  }

  await db.query(sql`
    WITH older AS (DELETE FROM schedule_archive_pieces WHERE source_id = ${sourceId} AND hash <> ${hash})
    INSERT INTO schedule_archives (source_id, hash, pieces) VALUES (${sourceId}, ${hash}, ${pieces})
    ON CONFLICT (source_id) DO UPDATE
    SET hash = excluded.hash, pieces = excluded.pieces, imported_with = NULL, attempts = 0
    WHERE schedule_archives.hash <> excluded.hash`);
}

/** An archive is due if it was never imported, or if its source's reading options have changed since. */
async function claimArchive(db: Queryable): Promise<Claimed | undefined> {
  const [claimed] = await db.query<Claimed>(prepared`
    UPDATE schedule_archives SET claimed_until = ${claimEnd}, attempts = attempts + 1
    FROM (
      SELECT id, options FROM schedule_archives JOIN sources ON id = source_id,
        jsonb_strip_nulls(jsonb_build_object('encoding', config->'encoding', 'agencies', config->'agencies')) AS options
      WHERE imported_with IS DISTINCT FROM options AND paused_by IS NULL
        AND (claimed_until IS NULL OR claimed_until < clock_timestamp())
      ORDER BY pieces LIMIT 1 FOR UPDATE OF schedule_archives SKIP LOCKED
    ) AS due
    WHERE source_id = due.id RETURNING source_id, hash, pieces, attempts, options`);

  return claimed;
}

async function* piecesOf(db: Queryable, { sourceId, hash, pieces }: Claimed): AsyncGenerator<Buffer> {
  for (let position = 0; position < pieces; position++) {
    const [piece] = await db.query<{ bytes: Buffer }>(sql`
      SELECT bytes FROM schedule_archive_pieces WHERE (source_id, hash, position) = (${sourceId}, ${hash}, ${position})`);
    if (!piece) throw new InputError('A newer archive replaced this one.');

    yield piece.bytes;
  }
}

/** Imports one archive that is waiting for it. False if there is none. */
export async function importNextArchive(
  db: Db,
  log: Log,
  now: Date,
  stopping?: AbortSignal,
): Promise<boolean> {
  const claimed = await claimArchive(db);
  if (!claimed) return false;

  const { sourceId, hash, options } = claimed;
  const thisArchive = sql`source_id = ${sourceId} AND hash = ${hash}`;

  async function finish(tx: Queryable, problem: string | null) {
    const [source] = await tx.query<Source & { wasBroken: boolean }>(sql`
      UPDATE schedule_archives
      SET imported_with = ${jsonb(options)}, problem = ${problem}, attempts = 0, claimed_until = NULL
      FROM sources, (SELECT problem IS NOT NULL AS was_broken FROM schedule_archives WHERE ${thisArchive}) AS before
      WHERE ${thisArchive} AND sources.id = source_id RETURNING sources.*, was_broken`);

    if (source && source.wasBroken !== (problem !== null))
      await announceHealth(tx, source, { problem, part: 'schedule' }, now);
  }

  const renewing = repeat(
    CLAIM_MS / 4,
    () =>
      db.query(
        sql`UPDATE schedule_archives SET claimed_until = ${claimEnd} WHERE ${thisArchive} AND attempts > 0`,
      ),
    (err) => log.warn({ err, source: sourceId }, 'could not renew the claim on an import'),
  );

  try {
    if (claimed.attempts > MOST_ATTEMPTS)
      throw new InputError(`The import was cut off ${MOST_ATTEMPTS} times. The worker may need more memory.`);

    const { body } = await spool(piecesOf(db, claimed));
    const job = {
      sourceId,
      body,
      options: { ...options, stopping },
      alongside: (tx: Queryable) => finish(tx, null),
    };
    const { trips, warnings } = await importSchedule(db, job, now).finally(() => body.close());

    log.info({ source: sourceId, trips, warnings: warnings.length }, 'imported a schedule');
  } catch (error) {
    if (error instanceof InputError) {
      log.warn({ source: sourceId, problem: error.message }, 'a schedule was not imported');
      await db.transaction((tx) => finish(tx, storable(error.message)));
    } else if (stopping?.aborted) {
      await db.query(
        sql`UPDATE schedule_archives SET attempts = 0, claimed_until = NULL WHERE ${thisArchive}`,
      );
    } else throw error;
  } finally {
    await renewing.stop();
  }

  return true;
}
