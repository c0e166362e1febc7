export { echoRemover, publicUrl, withKeysReplaced } from './addresses/public-url.ts';
export { revealSecrets, shownUrl } from './addresses/secrets.ts';
export {
  type HeldChange,
  type SweepingChange,
  heldChanges,
  lockHeld,
  refuseHeld,
  releaseHeld,
  weighRead,
} from './belief/held-changes.ts';
export { type Agreement, type Patience, agreeing, isConfirmed } from './belief/policy.ts';
export { announceHealth, noteHealth } from './health.ts';
export { type OneRead, fetchOnce, waitForLane } from './loop/fetch-once.ts';
export { type Copies, createCopies } from './loop/copies.ts';
export { pollFeed } from './loop/poll-feed.ts';
export { pollDueFeeds } from './loop/poll-due.ts';
export { type Feed, OtherKindError, type Poll, type Poller, type PollResult } from './loop/poller.ts';
export { forgetOldGaps, gapEnd, keepFeedGaps, keepGaps, noteSingleRead } from './storage/gaps.ts';
export { type Platform, type RunningApp, openPlatform } from './platform.ts';
export {
  type Licence,
  type Source,
  type SourceEntry,
  findSource,
  findSources,
  licenceSchema,
} from './source.ts';
export { type HeldSummary, SOURCE_STATES, type SourceState } from './state/source-state.ts';
export { STOPPED_SOURCES, sourceStates, stoppedSourceIds } from './storage/source-states.ts';
export { type FeedSpec, pollEarly, readAfresh, setFeeds } from './storage/feeds.ts';
export { passTime } from './turns/simulate.ts';
export { type TurnJob, createTicker, queueOf } from './turns/tick.ts';
export { type Work, startTurns } from './turns/worker.ts';
export { isAddressWord } from './addresses/address-words.ts';
