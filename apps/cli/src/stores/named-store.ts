import { InputError } from '@mannerly/platform/errors';
import type { StoreEntry } from '@mannerly/products';
import type { StoreOptions } from '../commands/groups.ts';

/** The settings that `--store` names. They come from the file, so that they can be tried before they are applied. */
export async function namedStore({
  store: id,
  sources: file,
}: StoreOptions): Promise<StoreEntry | undefined> {
  if (id === undefined) return undefined;

  const { readSourcesFile } = await import('../sources/apply.ts');
  const { sources } = await readSourcesFile(file);

  const found = sources.find(({ kind, entry }) => kind.kind === 'store' && entry.id === id);
  if (!found) throw new InputError(`There is no store "${id}" in ${file}.`);

  return found.entry as StoreEntry;
}
