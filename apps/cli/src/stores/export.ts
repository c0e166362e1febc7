import { storedOffers, storedPrices } from '@mannerly/products';
import type { ExportOptions } from '../commands/groups.ts';
import { exportRecords } from '../exporting.ts';

const OFFER_FIELDS =
  'id source productId url name price listPrice currency availability gtin sku mpn brand image category seller shipping condition priceSource seenAt licence';
const PRICE_FIELDS = 'offerId price listPrice currency availability since source licence';

export function exportOffers(options: ExportOptions): Promise<void> {
  return exportRecords(
    options,
    {
      columns: ['source', 'name', 'price', 'currency', 'availability', 'url'],
      fields: OFFER_FIELDS.split(' '),
    },
    ({ db }, filter) => storedOffers(db, filter),
  );
}

export function exportPrices(options: ExportOptions): Promise<void> {
  return exportRecords(
    options,
    {
      columns: ['source', 'offerId', 'price', 'currency', 'availability', 'since'],
      fields: PRICE_FIELDS.split(' '),
    },
    ({ db }, filter) => storedPrices(db, filter),
  );
}
