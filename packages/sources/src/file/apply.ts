import { applyWebhooks } from '@mannerly/alerts';
import { type Queryable, sql, writeValue } from '@mannerly/db';
import { renameBots } from '@mannerly/fetcher';
import type { SourceChange } from '../list/plan.ts';
import { lockSourceList, refuseSharedFeeds, saveSources, wakeShopsOf } from '../list/save.ts';
import type { Platform, Source } from '@mannerly/polling';
import type { SourcesFile } from './parse.ts';

export interface Applied {
  kind: string;
  id: string;
  change: SourceChange | 'removed';
}

/** Carries a dry run's plan out of its transaction, which it rolls back. */
class DryRun extends Error {
  plan: Applied[] = [];
}

async function apply(tx: Queryable, { settings, clock }: Platform, file: SourcesFile): Promise<Applied[]> {
  const now = clock.now();
  const ids = file.sources.map(({ entry }) => entry.id);

  await lockSourceList(tx);
  await writeValue(tx, 'operator', file.operator);
  await renameBots(tx, file.bots);

  const steps = await saveSources(
    tx,
    file.sources.map(({ kind, entry }) => ({ kind, entry, origin: 'file' })),
    now,
  );
  const paused = await tx.query<Source>(sql`
    UPDATE sources SET paused_by = 'file'
    WHERE origin = 'file' AND paused_by IS NULL AND id <> ALL(${ids})
    RETURNING *`);
  await wakeShopsOf(tx, paused, now);
  await refuseSharedFeeds(tx, ids);

  const webhooks = await applyWebhooks(tx, file.webhooks, { env: settings.env, now });

  return [
    ...steps.map(({ kind, entry, change }) => ({ kind: kind.kind, id: entry.id, change })),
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
