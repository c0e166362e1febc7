import { InputError, type WorkKind } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { type Platform, type Source, findSource, keepGaps, waitForLane } from '@mannerly/polling';
import { lockSourceList, pauseSource, readAfresh } from './save.ts';
import { type SourceKind } from './source.ts';

/** Once a paused source's lanes have each been free, no worker is asking or storing anything for it. */
async function waitForWorkers(platform: Platform, { id, kind, host }: Source): Promise<void> {
  const lanes = await platform.db.query<{ host: string; kind: WorkKind }>(sql`
    SELECT host, kind FROM feeds WHERE source_id = ${id}
    UNION SELECT ${host}, 'crawl' WHERE ${kind === 'store'}`);

  for (const lane of lanes) await (await waitForLane(platform, lane.host, lane.kind)).end();
}

/**
 * Deletes a source with all of its data. If that is cut short, the source is left paused, and doing it again
 * finishes it, while resuming it reads again what was deleted. The promised gaps outlive it, in case it is added again.
 */
export async function removeSource(platform: Platform, kinds: SourceKind[], source: Source): Promise<void> {
  const { db, clock } = platform;
  const { id } = source;

  if (!source.pausedBy) {
    if (source.origin === 'file')
      throw new InputError('This source is in sources.yaml. Take it out of the file and apply that first.');

    await pauseSource(db, id, clock.now());
  }

  await waitForWorkers(platform, source);
  await readAfresh(db, [id], clock.now());
  await kinds.find((kind) => kind.kind === source.kind)!.erase?.(db, id, clock.now());

  const wasResumed = await db.transaction(async (tx) => {
    await lockSourceList(tx);
    if ((await findSource(tx, id))?.pausedBy === null) return true;

    await keepGaps(tx, sql`SELECT url, not_before FROM feeds WHERE source_id = ${id}`, clock.now());
    await tx.query(sql`DELETE FROM sources WHERE id = ${id}`);

    return false;
  });

  if (wasResumed) {
    await readAfresh(db, [id], clock.now());
    throw new InputError('The source was resumed while it was being removed. It stays, and is read afresh.');
  }
}
