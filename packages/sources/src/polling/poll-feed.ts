import { InputError, SECOND, after, latest } from '@mannerly/config';
import { isDatabaseAway } from '@mannerly/db';
import { type Fetched, InterruptedError, type NotRead, type Turn } from '@mannerly/fetcher';
import { noteHealth } from '../health.ts';
import { revealSecrets, shownUrl } from '../list/secrets.ts';
import type { Source } from '../list/source.ts';
import type { Platform } from '../platform.ts';
import { type Answer, ask } from './ask.ts';
import { gapAfterFailure, leavesBlind, planAfterFailure } from './next-poll.ts';
import type { Feed, Poll, Poller, Reading } from './poller.ts';
import { claimFeed, recordFeed } from './record.ts';

type Job = Omit<Poll, 'now'> & { platform: Platform; poller: Poller };
type Read = Extract<Fetched, { kind: 'changed' | 'unchanged' }>;

/** A claim is written a moment before its request arrives. If the worker then dies, this covers that moment. */
const CLAIM_MARGIN_MS = 2 * SECOND;

function askSite({ platform: { clock, settings }, poller, feed, source, turn }: Job): Promise<Answer> {
  const { url, secrets } = poller.discovered
    ? { url: new URL(feed.url), secrets: undefined }
    : revealSecrets(feed.url, source.config.headers ?? {}, settings.env);

  return ask({
    turn,
    poller,
    feed,
    url,
    options: { ...poller.limits, secrets, ...(poller.discovered?.(source) ?? { typedUrl: url.href }) },
    now: clock.now(),
    claim(method, probe) {
      const gapMs = method === 'HEAD' && poller.gapCountsDownloads ? poller.backOff.first : poller.gapMs;

      return turn.commit((tx) => claimFeed(tx, feed.id, after(clock.now(), gapMs + CLAIM_MARGIN_MS), probe));
    },
  });
}

function commit(
  { platform, poller, feed, source, turn }: Job,
  result: Partial<Feed>,
  reading: Reading = {},
): Promise<void> {
  const polled = { ...feed, ...result, state: reading.state ?? feed.state };

  return turn.commit(async (tx) => {
    await reading.store?.(tx);
    await recordFeed(tx, polled, source.config);

    const now = platform.clock.now();
    const isWell = polled.failures === 0 && polled.succeededAt !== feed.succeededAt;

    if (polled.blinding) await noteHealth(tx, source.id, `${shownUrl(feed.url)}: ${polled.problem}`, now);
    else if (isWell && source.blindSince && !poller.optional) await noteHealth(tx, source.id, null, now);
  });
}

async function storeReading(job: Job, answer: Answer, fetched: Read): Promise<void> {
  const { poller, feed, source, turn } = job;
  const now = fetched.askedAt;
  const poll = { feed, source, turn, now };

  const isNew = fetched.kind === 'changed';
  const reading = isNew ? await poller.read(poll, fetched) : ((await poller.unchanged?.(poll)) ?? {});
  const changed = isNew && !reading.same;

  const notBefore = after(now, poller.gapMs);
  const usual = after(now, poller.everyMs?.(source) ?? 0);
  const failures = reading.blind ? feed.failures + 1 : 0;
  const lastWarning = isNew || feed.failures > 0 ? null : feed.problem;

  await commit(
    job,
    {
      ...fetched.validators,
      bodyHash: isNew ? fetched.hash : feed.bodyHash,
      probe: { ...feed.probe, ...answer.learned, ...answer.learnedIfRead?.(!changed), bodyProblem: null },
      notBefore,
      dueAt: latest(notBefore, reading.nextPollAt ?? usual, answer.quietUntil),
      polledAt: now,
      succeededAt: now,
      changedAt: changed ? now : feed.changedAt,
      outcome: changed ? 'changed' : 'unchanged',
      problem: reading.warning === undefined ? lastWarning : reading.warning,
      failures,
      blinding: leavesBlind(poller, failures),
    },
    reading,
  );
}

async function storeFailure(
  job: Job,
  answer: Pick<Answer, 'learned' | 'quietUntil'>,
  outcome: NotRead,
): Promise<void> {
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
  if (answer.learned.fetchedAt) probe.bodyProblem = outcome.problem;
  if (outcome.problem !== feed.problem && !poller.optional) {
    platform.log.warn({ source: source.id, feed: feed.role, problem: outcome.problem }, 'a poll failed');
  }

  await commit(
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

/** One poll, top to bottom: claim, ask, skip or read, store, and say when to come back. */
export async function pollFeed(
  platform: Platform,
  turn: Turn,
  poller: Poller,
  feed: Feed,
  source: Source,
): Promise<void> {
  const job = { platform, turn, poller, feed, source };
  let answer: Answer | undefined;

  try {
    answer = await askSite(job);
    const { fetched } = answer;

    if (fetched.kind === 'changed' || fetched.kind === 'unchanged') await storeReading(job, answer, fetched);
    else await storeFailure(job, answer, fetched);
  } catch (err) {
    const isInput = err instanceof InputError;
    // With no answer in hand, the claim that was written is all that is known, and must stand.
    if (err instanceof InterruptedError || (!answer && !isInput)) throw err;
    if (!isInput)
      platform.log.error({ err, source: source.id, feed: feed.role }, 'a feed could not be stored');

    await storeFailure(job, answer ?? { learned: {} }, {
      kind: 'failed',
      // Our own outage is no failure of the feed's.
      cause: isDatabaseAway(err) ? 'cancelled' : answer ? 'status' : 'blocked',
      status: answer?.fetched.kind === 'changed' ? 200 : null,
      problem: isInput ? err.message : 'it could not be stored; see the worker’s log',
      askedAt: answer?.fetched.askedAt ?? null,
    });
  } finally {
    if (answer?.fetched.kind === 'changed') await answer.fetched.body.close();
  }
}
