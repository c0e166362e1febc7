import type { Prisma, Queryable } from '@mannerly/db';
import type { Turn } from '@mannerly/fetcher';
import type { PageReader, PageResult } from '../polling/entry-pages.ts';
import type { EntryPageReader } from '../polling/pending-entries.ts';

/**
 * Writes each request down before it leaves, and its answer as it arrives, so that whoever takes over after a crash
 * asks for no page that was read. A request that was in flight is a failed try, like any whose connection broke.
 */
export async function recordingRequests(
  turn: Turn,
  feedId: number,
  readPage: PageReader,
): Promise<EntryPageReader> {
  const rows = await turn.db.prisma.entryPageRequest.findMany({ where: { feedId } });
  const made = new Map(rows.map((row) => [row.entryId, row.result as unknown as PageResult]));

  async function record(entryId: string, outcome: PageResult) {
    const result = outcome as unknown as Prisma.InputJsonObject;

    made.set(entryId, outcome);
    await turn.commit((tx) =>
      tx.prisma.entryPageRequest.upsert({
        where: { feedId_entryId: { feedId, entryId } },
        create: { feedId, entryId, result },
        update: { result },
        select: { feedId: true },
      }),
    );
  }

  return async ({ id, lastRead }, link) => {
    const earlier = made.get(id);
    if (earlier) return earlier;

    const unanswered = { kind: 'failed', problem: `${link}: a worker was lost while asking for it` } as const;
    const result = await readPage(link, lastRead, () => record(id, unanswered));
    if (made.has(id)) await record(id, result);

    return result;
  };
}

export async function forgetRequests(tx: Queryable, feedId: number): Promise<void> {
  await tx.prisma.entryPageRequest.deleteMany({ where: { feedId } });
}
