import { InputError, after, latest } from '@mannerly/platform';
import { isDatabaseAway } from '@mannerly/db';
import { type Fetched, InterruptedError, type NotRead, type Turn } from '@mannerly/fetcher';
import { noteHealth } from '../health.ts';
import { revealSecrets, shownUrl } from '../addresses/secrets.ts';
import type { Source } from '../source.ts';
import type { Platform } from '../platform.ts';
import { CLAIM_MARGIN_MS, feedClaim, recordFeed } from '../storage/polls.ts';
import { type Answer, ask } from './ask.ts';
import { gapAfterFailure, isTurnedAway, leavesBlind, planAfterFailure } from './next-poll.ts';
import { type Feed, OtherKindError, type Poll, type Poller, type PollResult } from './poller.ts';

type Job = Omit<Poll, 'now'> & { platform: Platform; poller: Poller };
type Read = Extract<Fetched, { kind: 'changed' | 'unchanged' }>;

const UNREAD = { etag: null, lastModified: null, bodyHash: null };

function askSite({ platform: { clock, settings }, poller, feed, source, turn }: Job): Promise<Answer> {
  const { url, secrets } = poller.discovered
    ? { url: new URL(feed.url), secrets: undefined }
    : revealSecrets(feed.url, source.config.headers ?? {}, settings.env);

  return ask({
    turn,
    poller,
    feed,
    url,
    options: {
      ...poller.limits,
      secrets,
      ...(poller.discovered?.(source) ?? { typedUrl: url.href, ownHost: source.host }),
    },
    now: clock.now(),
    claim(method, probe) {
      const isFree = method === 'HEAD' && poller.gapCountsDownloads;
      const gapMs = isFree ? poller.backOff.first : (poller.unheardGapMs ?? poller.gapMs);

      return turn.write(feedClaim(feed.id, after(clock.now(), gapMs + CLAIM_MARGIN_MS), probe));
    },
  });
}

function commit(
  { platform, poller, feed, source, turn }: Job,
  changes: Partial<Feed>,
  result: PollResult = {},
): Promise<Feed> {
  const polled = { ...feed, ...changes, state: result.state ?? feed.state };

  return turn.commit(async (tx) => {
    await result.store?.(tx);
    await recordFeed(tx, polled, source.config);

    const now = platform.clock.now();
    const isWell = polled.failures === 0 && polled.succeededAt !== feed.succeededAt;

    if (polled.blinding) await noteHealth(tx, source.id, `${shownUrl(feed.url)}: ${polled.problem}`, now);
    else if (isWell && source.blindSince && !poller.optional) await noteHealth(tx, source.id, null, now);

    return polled;
  });
}

function healthAfter({ poller, feed }: Job, result: PollResult, succeededAt: Date | null): Partial<Feed> {
  const failures = result.blind ? feed.failures + 1 : 0;
  const dataAt = result.dataAt ?? (result.blind ? feed.dataAt : succeededAt);

  return { succeededAt, dataAt, failures, blinding: leavesBlind(poller, failures) };
}

/** A poll that proves nothing is not counted as a read that agrees with the last, and makes the data no newer. */
async function readAgain(poller: Poller, poll: Poll, { provesNothing }: Answer): Promise<PollResult> {
  if (!provesNothing) return (await poller.unchanged?.(poll)) ?? {};

  const { dataAt, failures, outcome, problem } = poll.feed;
  const wasBlind = failures > 0 && (outcome === 'changed' || outcome === 'unchanged');

  return { dataAt: dataAt ?? undefined, ...(wasBlind && { blind: true, warning: problem }) };
}

/** Answers with the feed as it is now stored. */
async function storeReading(job: Job, answer: Answer, fetched: Read): Promise<Feed> {
  const { poller, feed, source, turn } = job;
  const now = fetched.askedAt;
  const poll = { feed, source, turn, now };

  const isNew = fetched.kind === 'changed';
  const result = isNew ? await poller.read(poll, fetched) : await readAgain(poller, poll, answer);
  const changed = isNew && !result.same;

  const notBefore = after(now, poller.gapMs);
  const usual = after(now, poller.everyMs?.(source) ?? 0);
  const dueAt = latest(notBefore, result.nextPollAt ?? usual, answer.quietUntil);
  const lastWarning = isNew || feed.failures > 0 ? null : feed.problem;

  // With a follow-up to come, the feed stays due.
  const standing = result.followUp
    ? { followUp: { work: result.followUp, dueAt }, dueAt: now }
    : {
        ...healthAfter(job, result, now),
        dueAt,
        problem: result.warning === undefined ? lastWarning : result.warning,
      };

  return commit(
    job,
    {
      ...fetched.validators,
      ...standing,
      bodyHash: isNew ? fetched.hash : feed.bodyHash,
      probe: {
        ...feed.probe,
        ...answer.learned,
        ...answer.learnedIfRead?.(!changed),
        bodyProblem: null,
        mayTryEarly: poller.mayTryEarly && !answer.quietUntil,
      },
      notBefore,
      polledAt: now,
      changedAt: changed ? now : feed.changedAt,
      outcome: changed ? 'changed' : 'unchanged',
    },
    result,
  );
}

async function storeFailure(
  job: Job,
  answer: Pick<Answer, 'learned' | 'quietUntil'>,
  outcome: NotRead,
): Promise<Feed> {
  const { platform, poller, feed, source, turn } = job;
  const now = platform.clock.now();
  const probe = { ...feed.probe, ...answer.learned };

  const isHandedBack =
    outcome.kind === 'deferred' || (outcome.kind === 'failed' && outcome.cause === 'cancelled');
  if (isHandedBack) {
    const notBefore = gapAfterFailure(poller, feed, outcome);
    const until = outcome.kind === 'deferred' ? (outcome.until ?? after(now, poller.backOff.first)) : now;

    return commit(job, { probe, notBefore, dueAt: latest(until, notBefore) });
  }

  const plan = planAfterFailure(poller, feed, outcome, now);
  probe.mayTryEarly = poller.mayTryEarly && !answer.quietUntil && !isTurnedAway(outcome);
  if (answer.learned.fetchedAt) probe.bodyProblem = outcome.problem;
  if (outcome.problem !== feed.problem && !poller.optional) {
    platform.log.warn({ source: source.id, feed: feed.role, problem: outcome.problem }, 'a poll failed');
  }

  return commit(
    job,
    {
      ...plan,
      dueAt: latest(plan.dueAt, answer.quietUntil),
      probe,
      polledAt: now,
      outcome: outcome.kind,
      problem: outcome.problem,
    },
    await poller.failed?.({ feed, source, turn, now }, outcome),
  );
}

function storageFailure({ platform, source, feed }: Job, err: unknown): string {
  if (err instanceof InputError) return err.message;
  platform.log.error({ err, source: source.id, feed: feed.role }, 'a feed could not be stored');

  return 'it could not be stored; see the worker’s log';
}

async function askAndStore(job: Job): Promise<Feed> {
  let answer: Answer | undefined;

  try {
    answer = await askSite(job);
    const { fetched } = answer;

    return fetched.kind === 'changed' || fetched.kind === 'unchanged'
      ? await storeReading(job, answer, fetched)
      : await storeFailure(job, answer, fetched);
  } catch (err) {
    // With no answer in hand, the claim that was written is all that is known, and must stand.
    if (err instanceof InterruptedError || (!answer && !(err instanceof InputError))) throw err;

    const askedAt = answer?.fetched.askedAt ?? null;
    // Its address will be given to the right poller, whose own short gap must still be kept.
    const isMisplaced = err instanceof OtherKindError;
    const feed = isMisplaced
      ? { ...job.feed, notBefore: after(askedAt!, job.poller.backOff.first) }
      : job.feed;

    return await storeFailure({ ...job, feed }, answer ?? { learned: {} }, {
      kind: 'failed',
      // Our own outage is no failure of the feed's.
      cause: isDatabaseAway(err) ? 'cancelled' : answer ? 'status' : 'blocked',
      status: answer?.fetched.kind === 'changed' && !isMisplaced ? 200 : null,
      problem: storageFailure(job, err),
      askedAt,
    });
  } finally {
    if (answer?.fetched.kind === 'changed') await answer.fetched.body.close();
  }
}

async function followUp(job: Job, { work, dueAt }: NonNullable<Feed['followUp']>): Promise<Feed> {
  const { platform, poller, feed, source, turn } = job;

  try {
    const result = await poller.followUp!({ feed, source, turn, now: platform.clock.now() }, work);
    const next = { followUp: null, dueAt: latest(new Date(dueAt), feed.notBefore) };

    return await commit(
      job,
      { ...next, ...healthAfter(job, result, feed.polledAt), problem: result.warning ?? null },
      result,
    );
  } catch (err) {
    if (err instanceof InterruptedError || isDatabaseAway(err)) throw err;

    // Work that cannot be stored must not hold the feed up for good, so its body counts as unread.
    const unread = { ...feed, ...UNREAD, followUp: null };
    const problem = storageFailure(job, err);

    return storeFailure(
      { ...job, feed: unread },
      { learned: { readHead: null } },
      { kind: 'failed', cause: 'status', status: 200, problem, askedAt: feed.polledAt },
    );
  }
}

/** A body that an older reader read counts as unread. */
function forThisReader(feed: Feed, { version = 0 }: Poller): Feed {
  if ((feed.probe.readerVersion ?? 0) >= version) return feed;

  return { ...feed, ...UNREAD, probe: { ...feed.probe, readerVersion: version } };
}

/** One poll, top to bottom: claim, ask, skip or read, store, follow up, and say when to come back. */
export async function pollFeed(
  platform: Platform,
  turn: Turn,
  poller: Poller,
  due: Feed,
  source: Source,
): Promise<void> {
  const job = { platform, turn, poller, feed: due, source };
  const feed = due.followUp ? due : await askAndStore({ ...job, feed: forThisReader(due, poller) });
  const { problem, failures } = feed.followUp ? await followUp({ ...job, feed }, feed.followUp) : feed;
  const hasFailed = failures > due.failures && !poller.optional;

  turn.report.count('feeds');
  if (problem) turn.report[hasFailed ? 'fail' : 'problem'](`${shownUrl(feed.url)}: ${problem}`);
}
