import { offerRecord, priceRecord, storedOffers, storedPrices } from '@mannerly/products';
import { fieldsOf } from '@mannerly/text/records';
import type { ExportOptions } from '../commands/groups.ts';
import { exportRecords } from '../exporting.ts';

export function exportOffers(options: ExportOptions): Promise<void> {
  return exportRecords(
    options,
    {
      columns: ['source', 'name', 'price', 'currency', 'availability', 'url'],
      fields: fieldsOf(offerRecord),
    },
    ({ db }, filter) => storedOffers(db, filter),
  );
}

export function exportPrices(options: ExportOptions): Promise<void> {
  return exportRecords(
    options,
    {
      columns: ['source', 'name', 'price', 'currency', 'availability', 'since'],
      fields: fieldsOf(priceRecord),
    },
    ({ db }, filter) => storedPrices(db, filter),
  );
}
