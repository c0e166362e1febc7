export { type Applied, applySourcesFile } from './file/apply.ts';
export { duration, feedFields, label, sourceFields, webAddress } from './file/fields.ts';
export { type Operator, type SourcesFile, parseEntry, parseSourcesFile } from './file/parse.ts';
export { announceHealth, noteHealth } from './health.ts';
export { changeSource } from './list/change.ts';
export { type FeedSpec, setFeeds } from './list/feeds.ts';
export { removeSource } from './list/remove.ts';
export { addSource, pauseSource, resumeSource, saveSources } from './list/save.ts';
export { echoRemover, publicUrl } from './list/public-url.ts';
export { revealSecrets, shownUrl } from './list/secrets.ts';
export {
  type Licence,
  type Source,
  type SourceEntry,
  type SourceKind,
  findSource,
  licenceSchema,
} from './list/source.ts';
export { type Platform, type RunningApp, openPlatform } from './platform.ts';
export { type OneRead, fetchOnce, waitForLane } from './polling/fetch-once.ts';
export { forgetOldGaps, gapEnd, keepGaps, noteSingleRead } from './polling/single-reads.ts';
export { pollDueFeeds } from './polling/poll-due.ts';
export type { Feed, Poll, Poller, Reading } from './polling/poller.ts';
export { type FeedStatus, type SourceStatus, type StatusDetails, sourceStatuses } from './status.ts';
export { passTime } from './turns/simulate.ts';
export { type TurnJob, createTicker, queueOf } from './turns/tick.ts';
export { type Work, startTurns } from './turns/worker.ts';
