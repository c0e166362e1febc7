import { DAY, InputError, after } from '@mannerly/platform';
import { type Db, type Queryable, sql } from '@mannerly/db';
import type { Body } from '@mannerly/net';
import type { Source } from '@mannerly/polling';
import type { StoreEntry } from '../store/entry.ts';
import { confirmOffers } from '../offers/confirm.ts';
import { type SeenOffer, saveOffers } from '../offers/save-offers.ts';
import { type CatalogEntry, readCatalog } from './read-catalog.ts';

export interface Importing {
  source: Source<StoreEntry>;
  /** Runs one short transaction. */
  commit: Db['transaction'];
  now: Date;
}

export interface ImportReport {
  offers: number;
  /** Rows whose id an earlier row has. */
  repeated: number;
  badRows: number;
  /** The first few. */
  problems: string[];
  /** When a dated sale next starts or ends. */
  changesAt: Date | null;
}

const OFFERS_PER_COMMIT = 1000;
const CONFIRMED_PER_COMMIT = 20_000;
const PROBLEMS_KEPT = 20;
const LONGEST_KEY = 500;
/** An offer that a doubtful catalog has lacked for this long is gone after all. */
const LONGEST_DOUBT_MS = 3 * DAY;
/** Fewer offers than this vanishing together is ordinary, whatever share of the catalog they are. */
const MASS_LOSS = 5;

const listedAt = sql`greatest(seen_at, held_at)`;

function toSeen(entry: CatalogEntry): SeenOffer | string {
  if ('problem' in entry) return entry.problem;

  const { variant, url, name, ...offer } = entry.offer;
  if (url === null) return 'it has no link';
  if (offer.price !== null && offer.currency === null)
    return 'it has no currency; set "currency" for the store';

  const key = `catalog ${entry.key.slice(0, LONGEST_KEY)}`;

  return { ...offer, key, url, pageId: null, name: variant ? `${name} (${variant})` : name };
}

/** The first row with an id counts, or two rows would take turns at one offer's price. Gives how many counted. */
async function saveUnlessRepeated(
  tx: Queryable,
  { source, now }: Importing,
  offers: SeenOffer[],
): Promise<number> {
  const rows = await tx.query<{ wanted: string }>(sql`
    SELECT wanted FROM unnest(${offers.map((offer) => offer.key)}::text[]) AS given(wanted)
    WHERE (SELECT ${listedAt} FROM offers WHERE source_id = ${source.id} AND key = wanted) = ${now}`);
  const repeated = new Set(rows.map((row) => row.wanted));
  const fresh = offers.filter((offer) => !repeated.has(offer.key));

  await saveOffers(tx, source, fresh, now);

  return new Set(fresh.map((offer) => offer.key)).size;
}

/** Stores every good row, in short transactions. Throws `InputError`, having stored nothing, if none is good. */
export async function importOffers(
  importing: Importing,
  body: Body,
  contentType?: string | null,
): Promise<ImportReport> {
  const { source, commit, now } = importing;
  const { url: storeUrl, currency, catalog } = source.config;
  const report: ImportReport = { offers: 0, repeated: 0, badRows: 0, problems: [], changesAt: null };
  const waiting: SeenOffer[] = [];

  async function save() {
    const offers = waiting.splice(0, OFFERS_PER_COMMIT);
    const saved = await commit((tx) => saveUnlessRepeated(tx, importing, offers));
    report.offers += saved;
    report.repeated += offers.length - saved;
  }

  function complain(problem: string) {
    if (++report.badRows <= PROBLEMS_KEPT) report.problems.push(problem);
  }

  try {
    for await (const entries of readCatalog(body, { currency, ...catalog, storeUrl, contentType, now })) {
      for (const entry of entries) {
        const seen = toSeen(entry);
        const changesAt = 'changesAt' in entry ? entry.changesAt : null;

        if (typeof seen === 'string') complain(`row ${entry.row}: ${seen}`);
        else waiting.push(seen);
        if (changesAt && +changesAt < +(report.changesAt ?? Infinity)) report.changesAt = changesAt;
      }
      while (waiting.length >= OFFERS_PER_COMMIT) await save();
    }
  } catch (error) {
    // Damage part of the way through is one more bad row.
    if (!(error instanceof InputError)) throw error;
    complain(error.message);
  }

  if (waiting.length > 0) await save();
  if (report.offers === 0)
    throw new InputError(report.problems[0] ?? 'it lists no products that are on sale');

  return report;
}

/** Takes off sale what the catalog has not listed since `listed`, and what was crawled before it. Gives how many. */
async function withdrawUnlisted(tx: Queryable, { source, now }: Importing, listed: Date): Promise<number> {
  const [row] = await tx.query<{ count: number }>(sql`
    WITH withdrawn AS (
      UPDATE offers SET withdrawn_at = ${now}
      WHERE source_id = ${source.id} AND withdrawn_at IS NULL AND (page_id IS NOT NULL OR ${listedAt} < ${listed})
      RETURNING 1
    )
    SELECT count(*) FROM withdrawn`);

  return row!.count;
}

/** The same shop, crawled under another id, would be listed twice. Its pages are read afresh if crawling resumes. */
async function withdrawCrawledTwin(tx: Queryable, { source, now }: Importing): Promise<void> {
  await tx.query(sql`
    WITH withdrawn AS (
      UPDATE offers SET withdrawn_at = ${now}
      WHERE source_id = (SELECT id FROM sources WHERE host = ${source.host} AND kind = 'store' AND config -> 'catalog' IS NULL LIMIT 1)
        AND withdrawn_at IS NULL
      RETURNING page_id
    )
    UPDATE pages SET etag = NULL, last_modified = NULL, body_hash = NULL WHERE id IN (SELECT page_id FROM withdrawn)`);
}

/** Ends an import. A catalog with a bad row, or one that has lost most of its offers, withdraws nothing yet. */
export async function settleImport(tx: Queryable, importing: Importing, report: ImportReport) {
  const { source, now } = importing;
  const { offers, badRows, repeated, problems } = report;
  const [row] = await tx.query<{ count: number }>(sql`
    SELECT count(*) FROM offers
    WHERE source_id = ${source.id} AND withdrawn_at IS NULL AND page_id IS NULL AND ${listedAt} < ${now}`);
  const missing = row!.count;
  const hasShrunk = missing >= MASS_LOSS && missing > offers;

  const warnings = [
    badRows > 0 && `${badRows} of its rows could not be read (${problems[0]})`,
    hasShrunk && `it lacks ${missing} offers that it had, so it may be cut short`,
    repeated > 0 && `${repeated} of its rows repeat an earlier row's id and were left out`,
  ];

  await withdrawCrawledTwin(tx, importing);

  return {
    withdrawn: await withdrawUnlisted(
      tx,
      importing,
      badRows > 0 || hasShrunk ? after(now, -LONGEST_DOUBT_MS) : now,
    ),
    warning: warnings.filter(Boolean).join('; ') || null,
  };
}

/** The catalog is as it was at `listed`, so the offers that it had then have been seen again. */
export async function confirmCatalog(importing: Importing, listed: Date): Promise<void> {
  const { source, commit, now } = importing;

  for (let from: string | null = ''; from !== null;) {
    const start: string = from;

    from = await commit(async (tx) => {
      const onward = sql`source_id = ${source.id} AND key > ${start}`;
      const [last] = await tx.query<{ key: string }>(
        sql`SELECT key FROM offers WHERE ${onward} ORDER BY key OFFSET ${CONFIRMED_PER_COMMIT} LIMIT 1`,
      );
      const range = last ? sql`${onward} AND key <= ${last.key}` : onward;
      await confirmOffers(tx, source, sql`${range} AND page_id IS NULL AND ${listedAt} >= ${listed}`, now);

      return last?.key ?? null;
    });
  }

  await commit((tx) => withdrawUnlisted(tx, importing, after(now, -LONGEST_DOUBT_MS)));
}
