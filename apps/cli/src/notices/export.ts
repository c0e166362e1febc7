import { streamNotices } from '@mannerly/notices';
import type { ExportOptions } from '../commands/groups.ts';
import { exportRecords } from '../exporting.ts';

const FIELDS =
  'id revision source operator url title summary text lines status publishedAt updatedAt headline modes stops licence alsoReportedBy';

export function exportNotices(options: ExportOptions): Promise<void> {
  return exportRecords(
    options,
    { columns: ['source', 'status', 'lines', 'headline', 'updatedAt'], fields: FIELDS.split(' ') },
    ({ db, clock }, filter) => streamNotices(db, { ...filter, admin: true }, clock.now()),
  );
}
