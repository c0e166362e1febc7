import { InputError, type WorkKind } from '@mannerly/platform';
import {
  type Platform,
  type Source,
  findSource,
  keepFeedGaps,
  readAfresh,
  waitForLane,
} from '@mannerly/polling';
import { noteOverride } from '../file/overrides.ts';
import { type SourceKind, kindOf } from '../kind.ts';
import { lockSourceList, pauseSource } from './save.ts';

/** Once a paused source's lanes have each been free, no worker is asking or storing anything for it. */
async function waitForWorkers(platform: Platform, { id, host }: Source, ownWork?: WorkKind): Promise<void> {
  const polling = await platform.db.prisma.feed.groupBy({ by: ['host', 'kind'], where: { sourceId: id } });

  for (const lane of ownWork ? [...polling, { host, kind: ownWork }] : polling)
    await (await waitForLane(platform, lane.host, lane.kind as WorkKind)).end();
}

/**
 * Deletes a source with all of its data. If that is cut short, the source is left paused, and doing it again
 * finishes it, while resuming it reads again what was deleted. The promised gaps outlive it, in case it is added again.
 * One that is still in sources.yaml stays removed until its entry there changes.
 */
export async function removeSource(
  platform: Platform,
  kinds: SourceKind[],
  source: Source,
  { override = false } = {},
): Promise<void> {
  const { db, clock } = platform;
  const { id } = source;
  const kind = kindOf(kinds, source);

  if (!source.pausedBy) {
    if (source.origin === 'file' && !override)
      throw new InputError(
        'This source is in sources.yaml. Take it out of the file and apply that first, or remove it in the console.',
      );

    await pauseSource(db, id, clock.now());
  }

  await waitForWorkers(platform, source, kind.ownWork);
  await readAfresh(db, [id], clock.now());
  await kind.erase?.(db, id, clock.now());

  const wasResumed = await db.transaction(async (tx) => {
    await lockSourceList(tx);
    if ((await findSource(tx, id))?.pausedBy === null) return true;

    if (source.origin === 'file' && source.pausedBy !== 'file') await noteOverride(tx, source);
    await keepFeedGaps(tx, id, clock.now());
    await tx.prisma.source.deleteMany({ where: { id } });

    return false;
  });

  if (wasResumed) {
    await readAfresh(db, [id], clock.now());
    throw new InputError('The source was resumed while it was being removed. It stays, and is read afresh.');
  }
}
