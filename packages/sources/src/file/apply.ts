import { applyWebhooks } from '@mannerly/alerts';
import type { Queryable } from '@mannerly/db';
import { renameBots } from '@mannerly/fetcher';
import type { Platform } from '@mannerly/polling';
import type { SourceChange } from '../list/plan.ts';
import { lockSourceList, pause, refuseSharedFeeds, saveSources } from '../list/save.ts';
import { applyOperator } from '../operator.ts';
import { withOverrides } from './overrides.ts';
import type { SourcesFile } from './parse.ts';

export interface Applied {
  kind: string;
  id: string;
  /** `overridden`: the console has changed or removed it, and that stands. */
  change: SourceChange | 'removed' | 'overridden';
}

/** Carries a dry run's plan out of its transaction, which it rolls back. */
class DryRun extends Error {
  plan: Applied[] = [];
}

async function apply(tx: Queryable, { settings, clock }: Platform, file: SourcesFile): Promise<Applied[]> {
  const now = clock.now();
  const ids = file.sources.map(({ entry }) => entry.id);

  await lockSourceList(tx);
  await applyOperator(tx, file.operator);
  await renameBots(tx, file.bots);

  const { sources, overridden } = await withOverrides(tx, file.sources);
  const steps = await saveSources(
    tx,
    sources.map(({ kind, entry }) => ({ kind, entry, origin: 'file' })),
    now,
  );
  const listed = new Set(ids);
  const running = await tx.prisma.source.findMany({
    where: { origin: 'file', pausedBy: null },
    select: { id: true },
  });
  const left = running.map(({ id }) => id).filter((id) => !listed.has(id));
  const paused = await pause(tx, { ids: left, by: 'file' }, now);
  await refuseSharedFeeds(tx, ids);

  const webhooks = await applyWebhooks(tx, file.webhooks, { env: settings.env, now });

  return [
    ...steps
      .filter(({ entry, change }) => change !== 'unchanged' || !overridden.some(({ id }) => id === entry.id))
      .map(({ kind, entry, change }) => ({ kind: kind.kind, id: entry.id, change })),
    ...overridden.map((source) => ({ ...source, change: 'overridden' as const })),
    ...paused.map(({ kind, id }) => ({ kind, id, change: 'paused' as const })),
    ...webhooks.map(({ webhook, change }) => ({ kind: 'webhook', id: webhook, change })),
  ];
}

/** Makes the stored sources match the file, all at once or not at all. */
export async function applySourcesFile(
  platform: Platform,
  file: SourcesFile,
  { dryRun = false } = {},
): Promise<Applied[]> {
  try {
    return await platform.db.transaction(async (tx) => {
      const plan = await apply(tx, platform, file);
      if (dryRun) throw Object.assign(new DryRun(), { plan });

      return plan;
    });
  } catch (error) {
    if (error instanceof DryRun) return error.plan;
    throw error;
  }
}
