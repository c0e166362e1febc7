import { BOT_OF, CONDUCT, DAY, MINUTE, after, doubled, latest } from '@mannerly/platform';
import type { NotRead } from '@mannerly/fetcher';
import type { Feed, Poller } from './poller.ts';

const FAILURES_BEFORE_BLIND = 3;
/** Even one failure leaves a source blind if the next try is this far off. */
const LONG_SILENCE_MS = 15 * MINUTE;

const isDenied = (outcome: NotRead) => outcome.kind === 'failed' && [401, 403].includes(outcome.status ?? 0);

/** The site has turned us away, so the back-off is owed to it in full. */
export const isTurnedAway = (outcome: NotRead) => outcome.kind === 'refused' || isDenied(outcome);

function backOffMs(poller: Poller, feed: Feed, outcome: NotRead, failures: number): number {
  if (outcome.kind === 'gone' && poller.optional) return poller.backOff.longest;
  // Our own settings stopped it. No site was troubled, and the operator may mend them at any moment.
  if (outcome.kind === 'failed' && outcome.cause === 'blocked') return MINUTE;
  if (outcome.kind === 'failed' && outcome.cause === 'stale-connection') return 0;

  // Each refusal closes the whole host, so one optional feed that is always refused must leave time for the rest.
  if (outcome.kind === 'refused' && outcome.askedAt && poller.optional && feed.outcome === 'refused') {
    return outcome.until.getTime() - outcome.askedAt.getTime() + Math.min(failures, 7) * DAY;
  }

  const denial = isDenied(outcome) ? doubled(CONDUCT[BOT_OF[feed.kind]].closedFor, failures) : 0;

  return Math.max(doubled(poller.backOff, failures), denial);
}

/** The end of the promised gap after a poll that gave nothing to store. */
export function gapAfterFailure(poller: Poller, feed: Feed, outcome: NotRead): Date | null {
  const gotBody = outcome.kind === 'failed' && outcome.status === 200;
  const counts = poller.gapCountsDownloads ? gotBody : true;

  return counts && outcome.askedAt ? after(outcome.askedAt, poller.gapMs) : feed.notBefore;
}

export function planAfterFailure(poller: Poller, feed: Feed, outcome: NotRead, now: Date) {
  const failures = feed.failures + 1;
  const notBefore = gapAfterFailure(poller, feed, outcome);
  const closedUntil = outcome.kind === 'refused' ? outcome.until : null;
  const dueAt = latest(after(now, backOffMs(poller, feed, outcome, failures)), notBefore, closedUntil);

  return {
    failures,
    notBefore,
    dueAt,
    blinding: leavesBlind(poller, failures, dueAt.getTime() - now.getTime()),
  };
}

export function leavesBlind(poller: Poller, failures: number, silenceMs = 0): boolean {
  return !poller.optional && (failures >= FAILURES_BEFORE_BLIND || silenceMs > LONG_SILENCE_MS);
}
