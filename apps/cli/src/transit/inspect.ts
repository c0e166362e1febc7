import {
  ARCHIVE_DOWNLOAD,
  SNAPSHOT_DOWNLOAD,
  type ScheduleOptions,
  readSchedule,
  readSnapshot,
  recordsOf,
} from '@mannerly/transit/files';
import { withInput } from '../input.ts';
import { print, say } from '../output.ts';
import { SUMMARY_LAYOUT } from './layouts.ts';

export async function inspectSchedule(fileOrUrl: string, options: ScheduleOptions): Promise<void> {
  const { summary } = await withInput(fileOrUrl, { kind: 'download', ...ARCHIVE_DOWNLOAD }, ({ body }) =>
    readSchedule(body, options),
  );

  await print([summary], SUMMARY_LAYOUT);
}

export async function inspectRealtime(fileOrUrl: string): Promise<void> {
  const snapshot = await withInput(fileOrUrl, { kind: 'realtime', ...SNAPSHOT_DOWNLOAD }, ({ body }) =>
    readSnapshot(body),
  );

  await print(recordsOf(snapshot), { columns: ['kind', 'id', 'routeId', 'tripId', 'at'] });
  if (snapshot.unreadable > 0)
    say(`${snapshot.unreadable} of its entities cannot be read, and were left out.`);
}
