import { CONDUCT } from '@mannerly/platform';
import type { FetchOptions, Fetched, NotRead, Turn } from '@mannerly/fetcher';
import type { Feed, Poller } from './poller.ts';
import { type Probe, compareHead, learnFromGet, signature } from './probe.ts';

export interface Asking {
  turn: Turn;
  poller: Poller;
  feed: Feed;
  url: URL;
  options: FetchOptions;
  now: Date;
  /** Stores the poll's time before a request leaves, so that a crash cannot bring the next one closer. */
  claim(method: 'GET' | 'HEAD', probe: Probe): Promise<void>;
}

export interface Answer {
  fetched: Fetched;
  /** What this answer showed about the server. It is stored even if the body cannot be read. */
  learned: Probe;
  /** Kept only if the body is read. `same` says that nothing that matters had changed. */
  learnedIfRead?(same: boolean): Probe;
  /** Only a HEAD was sent, and this server's HEAD cannot show that the body is still the same. */
  provesNothing?: boolean;
  /** There is nothing worth asking before this time. */
  quietUntil?: Date;
}

function knownOf({ etag, lastModified, bodyHash }: Feed) {
  return { etag, lastModified, hash: bodyHash };
}

function goesUnconditional({ feed, poller, now }: Asking): boolean {
  const everyMs = Math.max(poller.unconditionalEveryMs, CONDUCT.unconditionalEvery);

  return feed.bodyHash === null || now.getTime() - (feed.probe.unconditionalAt ?? 0) >= everyMs;
}

function unchanged({ feed, url }: Asking, askedAt: Date): Fetched {
  return { kind: 'unchanged', url, askedAt, validators: knownOf(feed), notModified: true };
}

/** Many servers that serve a GET well answer HEAD with an error. */
function isHeadUnsupported(outcome: NotRead): boolean {
  if (outcome.kind === 'gone') return true;

  return (
    outcome.kind === 'failed' && outcome.cause === 'status' && [400, 405, 501].includes(outcome.status ?? 0)
  );
}

async function get(asking: Asking, headAt?: Date | null): Promise<Answer> {
  const { turn, feed, url, options, now } = asking;
  const known = knownOf(feed);
  const unconditional = goesUnconditional(asking);
  const times = { fetchedAt: now.getTime(), ...(unconditional && { unconditionalAt: now.getTime() }) };

  const fetched = await turn.get(url, {
    ...options,
    known: unconditional ? { etag: null, lastModified: null, hash: known.hash } : known,
    patient: headAt != null,
    beforeSend: () => asking.claim('GET', times),
  });

  const askedAt = fetched.askedAt?.getTime();
  const learned = askedAt ? { fetchedAt: askedAt, ...(unconditional && { unconditionalAt: askedAt }) } : {};

  if (fetched.kind !== 'changed' && fetched.kind !== 'unchanged') {
    return { fetched: { ...fetched, askedAt: fetched.askedAt ?? headAt ?? null }, learned };
  }

  const lesson = learnFromGet(known, {
    validators: fetched.validators,
    bodyChanged: fetched.kind === 'changed',
    notModified: fetched.kind === 'unchanged' && fetched.notModified,
    wasConditional: !unconditional && signature(known) !== null,
  });

  return { fetched, learned, learnedIfRead: () => lesson };
}

async function headIfItHelps(asking: Asking): Promise<Answer> {
  const { turn, poller, feed, url, options } = asking;
  const { ignoresConditions, tellsChanges } = feed.probe;
  const known = knownOf(feed);

  // To learn that a server ignores validators we must download the body once. A large file gets HEAD first until HEAD
  // proves useless; a small one gets it only once it has proved useful.
  const helps = poller.limits.spool
    ? ignoresConditions !== false && tellsChanges !== false
    : ignoresConditions === true && tellsChanges === true;
  if (!helps || signature(known) === null || goesUnconditional(asking)) return get(asking);

  const head = await turn.head(url, { ...options, known, beforeSend: () => asking.claim('HEAD', {}) });

  if (head.kind === 'unchanged') return { fetched: head, learned: { ignoresConditions: false } };
  if (head.kind === 'probed' && signature(head.validators) === signature(known)) {
    return { fetched: unchanged(asking, head.askedAt), learned: { ignoresConditions: true } };
  }
  // Signed download links are often good for GET alone.
  if (
    head.kind !== 'probed' &&
    !isHeadUnsupported(head) &&
    !(head.kind === 'failed' && head.status === 403)
  ) {
    return { fetched: head, learned: {} };
  }

  const answer = await get(asking, head.askedAt);
  const headIsOfUse = head.kind === 'probed' && signature(head.validators) !== null;

  return headIsOfUse ? answer : { ...answer, learnedIfRead: () => ({ tellsChanges: false }) };
}

async function headThenControl(asking: Asking, controlEveryMs: number): Promise<Answer> {
  const { turn, feed, url, options, now } = asking;

  const head = await turn.head(url, { ...options, beforeSend: () => asking.claim('HEAD', {}) });
  if (head.kind !== 'probed' && head.kind !== 'unchanged' && !isHeadUnsupported(head)) {
    return { fetched: head, learned: {} };
  }

  const { changed, learned } = compareHead(feed.probe, head.kind === 'probed' ? head : null, knownOf(feed));
  const controlAt = (fetchedAt = -Infinity) => new Date(Math.max(0, fetchedAt + controlEveryMs));
  // A HEAD that had a validator when the page was last read may lack one only for now, as during maintenance.
  const isHeadUseless = learned.lastHead === null && learned.readHead === null;
  const quietUntil = (fetchedAt?: number) => (isHeadUseless ? controlAt(fetchedAt) : undefined);

  if (!changed && controlAt(feed.probe.fetchedAt) > now) {
    // An unchanged HEAD is no news while the list itself could not be read.
    const { bodyProblem: problem, tellsChanges } = feed.probe;
    const fetched: Fetched = problem
      ? { kind: 'failed', cause: 'status', status: null, problem, askedAt: head.askedAt }
      : unchanged(asking, head.askedAt ?? now);
    const provesNothing =
      learned.lastHead === null || learned.lastHead !== learned.readHead || tellsChanges === false;

    return { fetched, learned, provesNothing, quietUntil: quietUntil(feed.probe.fetchedAt) };
  }

  const answer = await get(asking, head.askedAt);

  return {
    fetched: answer.fetched,
    learned: { ...learned, ...answer.learned },
    learnedIfRead: (same) => ({
      readHead: learned.lastHead,
      ...(changed && same && { restless: true }),
      ...(!same && { tellsChanges: changed }),
    }),
    quietUntil: quietUntil(answer.learned.fetchedAt),
  };
}

/** Asks for a feed in the cheapest way that its server allows. */
export function ask(asking: Asking): Promise<Answer> {
  const { head } = asking.poller;
  if (!head) return get(asking);

  return head === 'learned' ? headIfItHelps(asking) : headThenControl(asking, head.controlEveryMs);
}
