import { InputError } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { Body } from '@mannerly/net';
import type { SeenOffer } from '../offers/change.ts';
import { adoptions, asCrawled } from '../offers/adoption.ts';
import { hasCrawledOffers, keysImported, offerIdsOf, offersListedAt } from '../storage/catalogs.ts';
import { moveOffers } from '../storage/offer-keys.ts';
import { candidatesFor, seeAgain } from '../storage/offers.ts';
import { type CatalogEntry, readCatalog } from './read-catalog.ts';
import { type Importing, type RowsStored, countOf, settleCatalog, storeRows } from './settle.ts';

/** Confirming an offer is this much less work than storing it. */
const CONFIRMED_PER_STORED = 3;
const PROBLEMS_KEPT = 20;
const LONGEST_KEY = 500;

function toSeen(entry: CatalogEntry): SeenOffer | string {
  if ('problem' in entry) return entry.problem;

  const { variant, url, name, ...offer } = entry.offer;
  if (url === null) return 'it has no link';
  if (offer.price !== null && offer.currency === null)
    return 'it has no currency; set "currency" for the store';

  const key = `catalog ${entry.key.slice(0, LONGEST_KEY)}`;

  return { ...offer, key, url, pageId: null, name: variant ? `${name} (${variant})` : name };
}

async function adoptCrawled(tx: Queryable, { source, now }: Importing, offers: SeenOffer[]): Promise<void> {
  const moved = adoptions(offers, await candidatesFor(tx, source.id, offers.flatMap(asCrawled)));
  if (moved.length > 0) await moveOffers(tx, { moved, doubles: [] }, now);
}

/** The first row with an id counts, or two rows would take turns at one offer's price. */
async function storeUnlessRepeated(tx: Queryable, importing: Importing, offers: SeenOffer[]) {
  const keys = offers.map((offer) => offer.key);
  const repeated = await keysImported(tx, importing.source.id, keys, importing.now);
  const fresh = offers.filter((offer) => !repeated.has(offer.key));

  return storeRows(tx, importing, fresh);
}

/** Stores every good row, in short transactions, and adds their keys to `keys`. It withdraws nothing. */
export async function storeCatalog(
  importing: Importing,
  body: Body,
  contentType?: string | null,
  keys?: string[],
) {
  const { source, commit, perCommit, now } = importing;
  const { url: storeUrl, currency, catalog } = source.config;
  const pieces: RowsStored[] = [];
  const waiting: SeenOffer[] = [];
  const problems: string[] = [];
  let [goodRows, badRows, changesAt] = [0, 0, Infinity];
  let failure: InputError | undefined;
  let storing: Promise<void> | undefined;
  const hasCrawled = await commit((tx) => hasCrawledOffers(tx, source.id));

  async function store(offers: SeenOffer[]) {
    if (hasCrawled) await commit((tx) => adoptCrawled(tx, importing, offers));
    keys?.push(...offers.map(({ key }) => key));
    pieces.push(await commit((tx) => storeUnlessRepeated(tx, importing, offers)));
    goodRows += offers.length;
  }

  /** One piece is stored while the next is read. If it fails, whoever next awaits it throws. */
  async function save() {
    await storing;
    storing = store(waiting.splice(0, perCommit));
    storing.catch(() => {});
  }

  function complain(problem: string) {
    if (++badRows <= PROBLEMS_KEPT) problems.push(problem);
  }

  try {
    for await (const entries of readCatalog(body, { currency, ...catalog, storeUrl, contentType, now })) {
      for (const entry of entries) {
        const seen = toSeen(entry);

        if (typeof seen === 'string') complain(`row ${entry.row}: ${seen}`);
        else waiting.push(seen);
        if ('changesAt' in entry && entry.changesAt) changesAt = Math.min(changesAt, +entry.changesAt);
      }
      while (waiting.length >= perCommit) await save();
    }
  } catch (error) {
    // Damage part of the way through is one more bad row.
    await storing;
    if (!(error instanceof InputError)) throw error;
    failure = error;
    complain(error.message);
  }

  if (waiting.length > 0) await save();
  await storing;
  const offers = countOf(pieces, 'offers');

  const faults = [
    badRows > 0 && `${badRows} of its rows could not be read (${problems[0]})`,
    goodRows > offers && `${goodRows - offers} of its rows repeat an earlier row's id and were left out`,
  ];

  return {
    pieces,
    /** What kept it from being read to its end. */
    failure,
    offers,
    badRows,
    /** The first few bad rows. */
    problems,
    /** What is wrong with the file, in short. */
    faults: faults.filter((fault) => fault !== false),
    /** When the same file next gives other offers, as when a dated sale ends. */
    changesAt: changesAt < Infinity ? changesAt : null,
  };
}

/** Reads a whole catalog. Throws `InputError`, having stored nothing, if no row is good. */
export async function importCatalog(importing: Importing, body: Body, contentType?: string | null) {
  const stored = await storeCatalog(importing, body, contentType);
  if (stored.offers === 0)
    throw new InputError(stored.problems[0] ?? 'it lists no products that are on sale');

  return { ...stored, ...(await settleCatalog(importing, stored.pieces, stored.badRows > 0)) };
}

async function confirmRows(tx: Queryable, importing: Importing, offerIds: number[]): Promise<RowsStored> {
  const { held } = await storeRows(tx, importing, await seeAgain(tx, { offerIds }, importing.now));

  return { held, offers: offerIds.length, known: offerIds.length };
}

/** The page that has these offers is as it was, so they have been seen again. */
export async function confirmOffers(importing: Importing, keys: string[]): Promise<RowsStored[]> {
  const { source, commit } = importing;

  return [await commit(async (tx) => confirmRows(tx, importing, await offerIdsOf(tx, source.id, keys)))];
}

/** The catalog is as it was at `listed`, so the offers that it had then have been seen again. */
export async function confirmCatalog(importing: Importing, listed: Date, isDamaged: boolean) {
  const { source, commit, perCommit } = importing;
  const limit = CONFIRMED_PER_STORED * perCommit;
  const pieces: RowsStored[] = [];

  for (let afterKey: string | undefined = ''; afterKey !== undefined;) {
    const range = { afterKey, limit };
    const piece: RowsStored & { lastKey: string | undefined } = await commit(async (tx) => {
      const rows = await offersListedAt(tx, source.id, listed, range);
      const ids = rows.map(({ id }) => id);

      return { ...(await confirmRows(tx, importing, ids)), lastKey: rows[limit - 1]?.key };
    });

    pieces.push(piece);
    afterKey = piece.lastKey;
  }

  return settleCatalog(importing, pieces, isDamaged);
}

export const warningOf = (faults: string[], warnings: string[]) =>
  [...faults, ...warnings].join('; ') || null;
