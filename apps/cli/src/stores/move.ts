import { InputError } from '@mannerly/platform';
import { findSource } from '@mannerly/polling';
import { storeKind } from '@mannerly/products';
import { changeSource } from '@mannerly/sources';
import { parseUrl } from '../input.ts';
import { say } from '../output.ts';
import { withPlatform } from '../with-platform.ts';

export async function moveStore(id: string, address: string): Promise<void> {
  const url = parseUrl(address).origin;

  await withPlatform(async ({ db, clock, settings }) => {
    if ((await findSource(db, id))?.kind !== 'store')
      throw new InputError(`There is no store "${id}". \`mannerly status\` lists them.`);

    await changeSource(db, { kinds: [storeKind], id, patch: { url }, env: settings.env }, clock.now());
  });

  say(`"${id}" is now at ${url}, with its offers and their history.`);
}
