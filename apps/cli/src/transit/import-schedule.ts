import { InputError } from '@mannerly/platform';
import { fileBody } from '@mannerly/net';
import { findSource } from '@mannerly/polling';
import { type TransitEntry, importSchedule } from '@mannerly/transit';
import { print } from '../output.ts';
import { withPlatform } from '../with-platform.ts';
import { SUMMARY_LAYOUT } from './layouts.ts';

export async function importLocalSchedule(sourceId: string, file: string): Promise<void> {
  const body = await fileBody(file);

  const summary = await withPlatform(async ({ db, clock }) => {
    const source = await findSource<TransitEntry>(db, sourceId);
    if (source?.kind !== 'transit')
      throw new InputError(
        `There is no transit source "${sourceId}". Add it to sources.yaml, and run \`mannerly apply\`.`,
      );

    return importSchedule(db, { sourceId, body, options: source.config }, clock.now());
  }).finally(() => body.close());

  await print([summary], SUMMARY_LAYOUT);
}
