import { fieldsOf } from '@mannerly/text/records';
import { type StoredArrival, storedArrival, streamArrivals } from '@mannerly/transit';
import type { ExportOptions } from '../commands/groups.ts';
import { exportRecords } from '../exporting.ts';
import { ARRIVAL_COLUMNS } from './layouts.ts';

export function exportArrivals(options: ExportOptions): Promise<void> {
  return exportRecords<StoredArrival>(
    options,
    { columns: ['source', ...ARRIVAL_COLUMNS], fields: fieldsOf(storedArrival) },
    ({ db }, filter) => streamArrivals(db, filter),
  );
}
