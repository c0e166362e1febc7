import { InputError } from '@mannerly/platform';
import type { Body } from '@mannerly/net';
import { type Platform, findSource } from '@mannerly/polling';
import type { StoreEntry } from '../shops/entry.ts';
import { bulkSize } from '../storage/bulk.ts';
import { importCatalog, warningOf } from './import.ts';
import type { Importing } from './settle.ts';

/** Imports a local catalog exactly as a downloaded one. */
export async function importCatalogFile(
  { db, clock }: Pick<Platform, 'db' | 'clock'>,
  storeId: string,
  body: Body,
) {
  const source = await findSource<StoreEntry>(db, storeId);
  if (source?.kind !== 'store')
    throw new InputError(`there is no store "${storeId}"; add it to sources.yaml and run \`mannerly apply\``);
  if (!source.config.catalog || source.config.catalog.url)
    throw new InputError(
      `the store "${storeId}" is read from the web; give it \`catalog: manual\` to import files`,
    );

  const importing: Importing = {
    source,
    now: clock.now(),
    commit: (work) => db.transaction(work),
    perCommit: bulkSize(db),
  };
  const { offers, withdrawn, badRows, problems, faults, warnings } = await importCatalog(importing, body);

  return { offers, withdrawn, badRows, problems, warning: warningOf(faults, warnings) };
}
