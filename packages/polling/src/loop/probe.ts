import { SECOND } from '@mannerly/platform';
import type { Probed, Validators } from '@mannerly/fetcher';

/**
 * What the loop has learned about how a server answers, so that it can ask in the cheapest way that still finds every
 * change. It is stored with the feed. "Validators" are the `ETag` and `Last-Modified` headers. Times are in milliseconds.
 */
export interface Probe {
  /** The poller's `version` under which the stored validators and hash were taken. */
  readerVersion?: number;
  /** No promise puts its next poll later than the end of the gap, so the operator may bring it forward. */
  mayTryEarly?: boolean;
  /** When we last sent a GET. */
  fetchedAt?: number;
  /** When we last sent a GET without validators. */
  unconditionalAt?: number;
  /** Why the last GET gave nothing to store. Null if it went well. */
  bodyProblem?: string | null;
  /** The server sends the whole body even when our validators show that we have it, so HEAD may be cheaper. */
  ignoresConditions?: boolean;
  /** False if the body was last seen to change while the validators did not, or the reverse. */
  tellsChanges?: boolean;
  /** The validator that the last HEAD gave. */
  lastHead?: string | null;
  /** The one that HEAD gives for the version that the last good GET read. While HEAD gives the same, there is nothing new. */
  readHead?: string | null;
  /** The last HEAD's `Last-Modified` was simply the time of asking, as on a page that is built for each request. */
  headWasNow?: boolean;
  /** The validator changes although the page does not. We ignore it until a HEAD repeats the last HEAD's or GET's. */
  restless?: boolean;
}

/** Both validators as one value to compare, or null if the server sent neither. */
export function signature({ etag, lastModified }: Validators): string | null {
  return etag === null && lastModified === null ? null : `${etag} ${lastModified}`;
}

/** For a page with no feed: whether this HEAD shows a change since the list was last read, with the `known` validators. */
export function compareHead(
  probe: Probe,
  head: Probed | null,
  known: Validators,
): { changed: boolean; learned: Probe } {
  const { lastModified = null, etag = null } = head?.validators ?? {};
  const isNow = Math.abs(Date.parse(lastModified ?? '') - Date.parse(head?.date ?? '')) <= SECOND;

  // We go by Last-Modified, unless it was the time of asking twice in a row. Then only the ETag can mean anything.
  const lastHead = isNow && probe.headWasNow ? (etag ?? lastModified) : (lastModified ?? etag);
  // The last GET brought this very version, perhaps because the page changed between it and its HEAD.
  const isRead = lastHead !== null && signature({ etag, lastModified }) === signature(known);
  const readHead = isRead ? lastHead : (probe.readHead ?? null);

  const holdsStill = isRead || lastHead === probe.lastHead;
  const restless = !holdsStill && (probe.restless === true || (isNow && probe.headWasNow === true));

  return {
    changed: lastHead !== null && lastHead !== readHead && !restless,
    learned: { lastHead, readHead, headWasNow: isNow, restless },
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
