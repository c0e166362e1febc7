import { CONDUCT, after } from '@mannerly/platform';
import { type Queryable, type Sql, jsonb, sql } from '@mannerly/db';
import { barcodeKey } from '../matching/barcodes.ts';
import type { Before, SeenOffer } from './change.ts';

/** One that returns sooner than this was only out of sight, as when a page shows its variants by turns. */
const AWAY_MS = CONDUCT.products.revisit.rarely;

const shelvedKey = ({ key, gtin }: Pick<SeenOffer, 'key' | 'gtin'>) => `shelved ${barcodeKey(gtin)} ${key}`;

/**
 * Takes offers off sale with their history, and frees their keys and pages for what is now sold in their place.
 * If that was sold there before, its old offer takes the key again.
 */
export async function replaceOffers(
  tx: Queryable,
  sourceId: string,
  replaced: { before: Before; offer: SeenOffer }[],
  now: Date,
): Promise<void> {
  const rows = replaced.map(({ before, offer }) => ({
    former: before.id,
    freed: offer.key,
    page: offer.pageId,
    leaving: shelvedKey(before),
    coming: shelvedKey(offer),
  }));
  const swaps = sql`jsonb_to_recordset(${jsonb(rows)}) AS swap(former bigint, freed text, page bigint, leaving text, coming text)`;
  const offerUnder = (key: Sql) =>
    sql`(SELECT id FROM offers WHERE source_id = ${sourceId} AND key = ${key})`;

  // A barcode that was corrected to a shelved offer's would need the same place.
  await tx.query(sql`
    UPDATE offers SET key = 'retired ' || id WHERE id = ANY(ARRAY(SELECT ${offerUnder(sql`leaving`)} FROM ${swaps}))`);
  await tx.query(sql`
    UPDATE offers
    SET key = leaving, page_id = NULL, withdrawn_at = coalesce(withdrawn_at, ${now}), held = NULL, held_at = NULL
    FROM ${swaps} WHERE id = former AND id = ANY(${rows.map((row) => row.former)})`);
  await tx.query(sql`
    WITH found AS MATERIALIZED (SELECT freed, page, ${offerUnder(sql`coming`)} AS back FROM ${swaps})
    UPDATE offers
    SET key = freed, page_id = page, withdrawn_at = CASE WHEN withdrawn_at < ${after(now, -AWAY_MS)} THEN withdrawn_at END
    FROM found WHERE id = back AND id = ANY(ARRAY(SELECT back FROM found))`);
}
