import { noticeRecord, streamNotices } from '@mannerly/notices';
import { fieldsOf } from '@mannerly/text/records';
import type { ExportOptions } from '../commands/groups.ts';
import { exportRecords } from '../exporting.ts';

export function exportNotices(options: ExportOptions): Promise<void> {
  return exportRecords(
    options,
    { columns: ['source', 'status', 'lines', 'headline', 'updatedAt'], fields: fieldsOf(noticeRecord) },
    ({ db, clock }, filter) => streamNotices(db, { ...filter, admin: true }, clock.now()),
  );
}
