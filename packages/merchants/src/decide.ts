import { InputError } from '@mannerly/platform';
import { hostOf, recordOwnerRequest } from '@mannerly/fetcher';
import type { Platform } from '@mannerly/polling';
import { type StoreEntry, crawledStoreAmong, freeId, storeKind, storesAt } from '@mannerly/products';
import { addSource, changeSource, parseEntry } from '@mannerly/sources';
import { checkProof, opensShop } from './proof.ts';

export interface RequestDecision {
  decision: 'approve' | 'decline';
  note?: string;
  /** For a feed that names none, as Shopify's does not. */
  currency?: string;
}

interface NamedFile {
  kind: string;
  url: string;
  currency?: string;
}

function reads({ catalog, sitemaps }: StoreEntry, { kind, url }: NamedFile): boolean {
  return kind === 'feed' ? catalog?.url === url : !catalog && Boolean(sitemaps?.includes(url));
}

function settingFor({ kind, url, currency }: NamedFile, stored?: StoreEntry) {
  const file = kind === 'feed' ? { catalog: url } : { sitemaps: [...(stored?.sitemaps ?? []), url] };

  return { ...file, ...(currency && { currency }) };
}

/** Gives the file to the store at this origin, which is added if it is new. */
async function startReading(platform: Platform, origin: string, file: NamedFile): Promise<void> {
  const { db, clock, settings } = platform;
  const host = hostOf(origin);
  const stores = await storesAt(db, [host]);
  if (stores.some(({ config }) => reads(config, file))) return;

  if (stores.length === 0) {
    const given = { id: await freeId(platform, host), url: origin, ...settingFor(file) };
    await addSource(
      db,
      { kind: storeKind, entry: parseEntry(storeKind, given, settings.env), origin: 'api' },
      clock.now(),
    );
    return;
  }

  const store = crawledStoreAmong(stores) ?? (stores.length === 1 ? stores[0] : undefined);
  if (!store)
    throw new InputError(`${host} has several stores. Give the address to one of them, then approve this.`);
  if (file.kind === 'sitemap' && store.config.catalog)
    throw new InputError(`"${store.id}" is read from a catalog, so a sitemap would go unused.`);

  const patch = settingFor(file, store.config);
  await changeSource(
    db,
    { kinds: [storeKind], id: store.id, patch, env: settings.env, override: true },
    clock.now(),
  );
}

/** Carries out or declines an open request. If it cannot be carried out, it stays open and the error says why. */
export async function decideRequest(
  platform: Platform,
  id: number,
  { decision, note, currency }: RequestDecision,
): Promise<void> {
  const { db, clock } = platform;
  const request = await db.prisma.merchantRequest.findUnique({
    where: { id, state: 'open' },
    include: { link: true },
  });
  if (!request) throw new InputError('That request has been decided or replaced.');

  const { link, kind, url } = request;

  if (decision === 'approve') {
    if (!opensShop(await checkProof(platform, link)))
      throw new InputError(
        'The merchant’s code is no longer to be seen in robots.txt, so this cannot be approved.',
      );

    if (url) await startReading(platform, link.origin, { kind, url, currency });
    else await recordOwnerRequest(db, hostOf(link.origin), { action: 'resume' }, clock.now());
  }

  await db.prisma.merchantRequest.updateMany({
    where: { id },
    data: { state: decision === 'approve' ? 'approved' : 'declined', note: note || null },
  });
}
