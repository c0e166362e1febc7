import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@mannerly/platform/errors';
import {
  ARCHIVE_DOWNLOAD,
  SNAPSHOT_DOWNLOAD,
  type ScheduleOptions,
  type Snapshot,
  readSchedule,
  readSnapshot,
  replayPredictions,
  replaySnapshots,
  timetableOf,
} from '@mannerly/transit/files';
import { withInput } from '../input.ts';
import { print, say } from '../output.ts';
import { ARRIVAL_COLUMNS, PREDICTION_COLUMNS } from './layouts.ts';

async function snapshotFiles(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => {
    throw new InputError(`Cannot read the folder ${folder}.`);
  });
  const found = names.filter((name) => /\.(pb|json)(\.gz)?$/i.test(name));
  if (found.length === 0) throw new InputError(`${folder} holds no *.pb or *.json files, gzipped or not.`);

  // Numbered files come in order even without leading zeros.
  return found.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(folder, name));
}

/** As when live, a snapshot that cannot be read is passed over. */
async function* snapshotsIn(files: string[]): AsyncGenerator<Snapshot> {
  let read = 0;

  for (const file of files) {
    try {
      yield await withInput(file, { kind: 'realtime', ...SNAPSHOT_DOWNLOAD }, ({ body }) =>
        readSnapshot(body),
      );
      read++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(`Skipped ${error.message}`);
    }
  }

  if (read === 0) throw new InputError('None of the snapshots can be read.');
}

export type ReplayOptions = ScheduleOptions & { schedule?: string; predictions?: boolean };

export async function replay(folder: string, { schedule, predictions, ...options }: ReplayOptions) {
  const files = await snapshotFiles(folder);
  const read = schedule
    ? await withInput(schedule, { kind: 'download', ...ARCHIVE_DOWNLOAD }, ({ body }) =>
        readSchedule(body, options),
      )
    : null;

  const timetables = read ? [timetableOf(read.schedule, 1)] : [];

  if (predictions)
    await print(replayPredictions(snapshotsIn(files), timetables), { columns: PREDICTION_COLUMNS });
  else await print(await replaySnapshots(snapshotsIn(files), timetables), { columns: ARRIVAL_COLUMNS });
}
