import { InputError, SECOND } from '@mannerly/platform';
import { type Db, type Queryable, prepared, sql } from '@mannerly/db';
import type { Body } from '@mannerly/net';
import type { ScheduleOptions } from '../schedule/read-schedule.ts';
import { overlapped } from './overlapped.ts';

const PIECE_BYTES = 2 ** 20;
/** The claim lapses this long after its worker dies, and another takes the import up. */
export const CLAIM_MS = 12 * SECOND;

/** An archive that this worker is to import. */
export interface Claimed {
  sourceId: string;
  hash: string;
  pieces: number;
  attempts: number;
  options: Pick<ScheduleOptions, 'encoding' | 'agencies'>;
  /** The operator has accepted it, or is having it read again with other settings. */
  isWanted: boolean;
}

/** No reading options are equal to this, so it makes an archive due for import. */
const DUE = { importedWith: false };

const claimEnd = sql`clock_timestamp() + ${CLAIM_MS} * interval '1 ms'`;

/** Keeps a downloaded archive in place of the last. Its import follows, from here, on whichever worker is free. */
export async function saveArchive(db: Db, sourceId: string, { body, hash }: { body: Body; hash: string }) {
  const pieces = Math.ceil(body.size / PIECE_BYTES);

  await overlapped(pieces, async (position) => {
    const start = position * PIECE_BYTES;
    const chunks: Buffer[] = [];
    for await (const chunk of body.stream(start, Math.min(body.size, start + PIECE_BYTES)))
      chunks.push(chunk);

    // Prisma would turn each megabyte into text and hash it, which takes longer than storing it.
    await db.query(sql`
      INSERT INTO schedule_archive_pieces (source_id, hash, position, bytes)
      VALUES (${sourceId}, ${hash}, ${position}, ${Buffer.concat(chunks)}) ON CONFLICT DO NOTHING`);
  }).toArray();

  await db.transaction(async ({ prisma }) => {
    const older = { where: { sourceId, hash: { not: hash } } };

    await prisma.scheduleArchivePiece.deleteMany(older);
    await prisma.scheduleArchive.updateMany({
      ...older,
      data: { hash, pieces, accepted: false, attempts: 0, ...DUE },
    });
    await prisma.scheduleArchive.createMany({ data: { sourceId, hash, pieces }, skipDuplicates: true });
  });
}

/** An archive is due if it was never imported, or if its source's reading options have changed since. */
export async function claimArchive(db: Queryable): Promise<Claimed | undefined> {
  const [claimed] = await db.query<Claimed>(prepared`
    UPDATE schedule_archives SET claimed_until = ${claimEnd}, attempts = attempts + 1
    FROM (
      SELECT id, options FROM schedule_archives JOIN sources ON id = source_id,
        jsonb_strip_nulls(jsonb_build_object('encoding', config->'encoding', 'agencies', config->'agencies')) AS options
      WHERE imported_with IS DISTINCT FROM options AND paused_by IS NULL
        AND (claimed_until IS NULL OR claimed_until < clock_timestamp())
      ORDER BY pieces LIMIT 1 FOR UPDATE OF schedule_archives SKIP LOCKED
    ) AS due
    WHERE source_id = due.id RETURNING source_id, hash, pieces, attempts, options,
      accepted OR coalesce(jsonb_typeof(imported_with) = 'object', false) AS is_wanted`);

  return claimed;
}

export async function renewClaim(db: Queryable, { sourceId, hash }: Claimed): Promise<void> {
  await db.query(sql`
    UPDATE schedule_archives SET claimed_until = ${claimEnd} WHERE source_id = ${sourceId} AND hash = ${hash} AND attempts > 0`);
}

/** With no `result`, the archive stays due. Answers with its problem until now, or null if a newer one has replaced it. */
export async function endClaim(
  { prisma }: Queryable,
  { sourceId, hash, options }: Claimed,
  result?: { problem: string | null },
): Promise<{ problem: string | null } | null> {
  const where = { sourceId, hash };
  const before = await prisma.scheduleArchive.findFirst({ where, select: { problem: true } });

  await prisma.scheduleArchive.updateMany({
    where,
    data: { attempts: 0, claimedUntil: null, ...(result && { ...result, importedWith: options }) },
  });

  return before;
}

/** Has the kept archive imported again, if its source holds a change of this aspect. */
export async function reopenHeldArchive(
  db: Queryable,
  sourceId: string,
  aspect: string,
  { accepted }: { accepted: boolean },
) {
  await db.prisma.scheduleArchive.updateMany({
    where: { sourceId, source: { heldChanges: { some: { aspect, heldSince: { not: null } } } } },
    data: { accepted, ...DUE },
  });
}

export function piecesOf(db: Queryable, { sourceId, hash, pieces }: Claimed): AsyncIterable<Buffer> {
  return overlapped(pieces, async (position) => {
    const piece = await db.prisma.scheduleArchivePiece.findFirst({ where: { sourceId, hash, position } });
    if (!piece) throw new InputError('A newer archive replaced this one.');

    return Buffer.from(piece.bytes);
  });
}
