import { setImmediate as letOthersRun } from 'node:timers/promises';
import { InputError, SECOND } from '@mannerly/platform';
import { type Body, TooLargeError, bodyOf, unpack } from '@mannerly/net';
import type { Offer } from '@mannerly/products';
import { type CatalogEntry, parseCurrency, readCatalog } from '@mannerly/products/catalog';
import { MerchantRefusal } from './refusal.ts';

export const UPLOAD_LIMITS = {
  bytes: 10 * 2 ** 20,
  unpackedBytes: 50 * 2 ** 20,
  readingMs: 20 * SECOND,
  /** Rows beyond these are counted and not named. */
  namedRows: 2000,
  shownOffers: 20,
};

/** What an offer can lack that would help it to be matched or chosen, the most useful first. */
const LACKS = {
  gtin: (offer) => !offer.gtin,
  mpn: (offer) => !offer.gtin && !offer.mpn,
  brand: (offer) => !offer.brand,
  availability: (offer) => offer.availability === 'unknown',
  shipping: (offer) => offer.shipping === null,
  category: (offer) => !offer.category,
  image: (offer) => !offer.image,
} satisfies Record<string, (offer: Offer) => boolean>;

export type Lack = keyof typeof LACKS;

export interface FeedReport {
  offers: number;
  firstOffers: Offer[];
  leftOut: number;
  /** The problems are in the catalog reader's words, which are English. */
  leftOutRows: { row: number; problem: string }[];
  lacking: Map<Lack, number>;
  /** Why the file could not be read to its end. */
  fault: string | null;
}

/** The offer that an import would take from an entry, or why it would take none. `keys` holds those taken so far. */
function offerOrProblem(entry: CatalogEntry, keys: Set<string>): Offer | string {
  if ('problem' in entry) return entry.problem;

  const { offer, key } = entry;
  if (offer.url === null) return 'its link is not a whole address';
  if (offer.price !== null && offer.currency === null) return 'it has no currency';
  if (keys.has(key)) return "it repeats an earlier row's id";

  keys.add(key);

  return offer;
}

function addRow(report: FeedReport, row: number, read: Offer | string): void {
  if (typeof read === 'string') {
    if (++report.leftOut <= UPLOAD_LIMITS.namedRows) report.leftOutRows.push({ row, problem: read });
    return;
  }

  if (++report.offers <= UPLOAD_LIMITS.shownOffers) report.firstOffers.push(read);
  for (const [lack, count] of report.lacking) if (LACKS[lack](read)) report.lacking.set(lack, count + 1);
}

async function refuseIfTooLarge(body: Body): Promise<void> {
  if (body.size > UPLOAD_LIMITS.bytes) throw new MerchantRefusal('tooLarge');

  try {
    for await (const _ of unpack(body, UPLOAD_LIMITS.unpackedBytes));
  } catch (error) {
    // Any other fault is met again as the file is read, after the rows that come before it.
    if (error instanceof TooLargeError) throw new MerchantRefusal('tooLarge');
  }
}

/** What an import would make of a file. Nothing is stored or fetched. */
export async function reportOnFeed(
  file: Buffer,
  options: { storeUrl?: string; currency?: string; now: Date },
): Promise<FeedReport> {
  if (options.currency && !parseCurrency(options.currency)) throw new MerchantRefusal('currency');

  const deadline = performance.now() + UPLOAD_LIMITS.readingMs;
  const body = bodyOf(file);
  const keys = new Set<string>();
  const lacking = new Map(Object.keys(LACKS).map((lack) => [lack as Lack, 0]));
  const report: FeedReport = {
    offers: 0,
    firstOffers: [],
    leftOut: 0,
    leftOutRows: [],
    lacking,
    fault: null,
  };

  await refuseIfTooLarge(body);

  try {
    for await (const entries of readCatalog(body, { ...options, explainSkipped: true })) {
      for (const entry of entries) addRow(report, entry.row, offerOrProblem(entry, keys));

      await letOthersRun();
      if (performance.now() > deadline) throw new InputError('it took too long to check');
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    report.fault = error.message;
  }

  return report;
}
