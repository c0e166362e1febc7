import { type StoredArrival, streamArrivals } from '@mannerly/transit';
import type { ExportOptions } from '../commands/groups.ts';
import { exportRecords } from '../exporting.ts';
import { ARRIVAL_COLUMNS } from './layouts.ts';

const FIELDS =
  'source routeId tripId serviceDate stopId stopSequence scheduledAt arrivedAt departedAt delaySeconds basis licence';

export function exportArrivals(options: ExportOptions): Promise<void> {
  return exportRecords<StoredArrival>(
    options,
    { columns: ['source', ...ARRIVAL_COLUMNS], fields: FIELDS.split(' ') },
    ({ db }, filter) => streamArrivals(db, filter),
  );
}
