import { SECOND } from '@mannerly/platform';
import type { Probed, Validators } from '@mannerly/fetcher';

/** What the loop has learned about a server. Times are in milliseconds. */
export interface Probe {
  /** The poller's `version` under which the stored validators and hash were taken. */
  readerVersion?: number;
  /** The last GET, and the last one sent without validators. */
  fetchedAt?: number;
  unconditionalAt?: number;
  /** Why the last GET gave nothing to store, if it did not. */
  bodyProblem?: string | null;
  /** The server answers a conditional request in full although nothing changed. */
  ignoresConditions?: boolean;
  /** Whether its validators were last seen to change exactly when the body did. */
  tellsChanges?: boolean;
  /** What HEAD said at the last poll, and just before the last good GET. */
  lastHead?: string | null;
  readHead?: string | null;
  /** The last HEAD's `Last-Modified` was simply the time of asking. */
  headWasNow?: boolean;
  /** HEAD announced a change that was none, so it is believed again only once it holds still. */
  restless?: boolean;
}

export function signature({ etag, lastModified }: Validators): string | null {
  return etag === null && lastModified === null ? null : `${etag} ${lastModified}`;
}

/** For a page with no feed: whether this HEAD shows a change since the list was last read. */
export function compareHead(probe: Probe, head: Probed | null): { changed: boolean; learned: Probe } {
  const { lastModified = null, etag = null } = head?.validators ?? {};
  const isNow = Math.abs(Date.parse(lastModified ?? '') - Date.parse(head?.date ?? '')) <= SECOND;

  // A page built on each request is always "just modified"; its ETag may still mean something.
  const lastHead = isNow && probe.headWasNow ? (etag ?? lastModified) : (lastModified ?? etag);
  const holdsStill = lastHead === probe.lastHead;
  const restless = !holdsStill && (probe.restless === true || (isNow && probe.headWasNow === true));

  return {
    changed: lastHead !== null && lastHead !== probe.readHead && !restless,
    learned: { lastHead, headWasNow: isNow, restless },
  };
}

/** What a GET's answer shows about the server, given the validators stored with the last body. */
export function learnFromGet(
  known: Validators & { hash: string | null },
  answer: { validators: Validators; bodyChanged: boolean; notModified: boolean; wasConditional: boolean },
): Probe {
  if (answer.notModified) return { ignoresConditions: false };
  if (known.hash === null) return {};

  const validatorsChanged = signature(answer.validators) !== signature(known);

  if (answer.bodyChanged || validatorsChanged)
    return { tellsChanges: answer.bodyChanged && validatorsChanged };

  return answer.wasConditional ? { ignoresConditions: true } : {};
}
