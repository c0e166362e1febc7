import { clickRecord, storedClicks } from '@mannerly/products';
import { fieldsOf } from '@mannerly/text/records';
import type { ExportOptions } from '../commands/groups.ts';
import { exportRecords } from '../exporting.ts';

export function exportClicks(options: ExportOptions): Promise<void> {
  return exportRecords(
    options,
    { columns: ['day', 'source', 'name', 'clicks'], fields: fieldsOf(clickRecord) },
    ({ db }, filter) => storedClicks(db, filter),
  );
}
