// What reads files and needs no database. It loads quickly, for `inspect` and `replay`.
export { ARCHIVE_DOWNLOAD, SNAPSHOT_DOWNLOAD } from './downloads.ts';
export { decodeSnapshot, readSnapshot } from './realtime/decode.ts';
export { addToTally, newTally, scoreOf } from './prediction/scores.ts';
export { serviceOf } from './prediction/service.ts';
export { recordsOf } from './realtime/records.ts';
export type { Snapshot } from './realtime/snapshot.ts';
export { type ScheduleOptions, readSchedule } from './schedule/read-schedule.ts';
export type { ScheduleSummary } from './schedule/schedule.ts';
export { type Timetable, timetableOf } from './schedule/timetable.ts';
export type { Arrival } from './tracking/arrival-record.ts';
export { type Prediction, replayPredictions, replaySnapshots, startReplay } from './tracking/replay.ts';
