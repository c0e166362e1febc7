import { InputError, MINUTE, SECOND, type WorkKind, after, systemClock } from '@mannerly/platform';
import { type Changed, type FetchOptions, type Turn, hostOf, reserveLane } from '@mannerly/fetcher';
import { revealSecrets, shownUrl } from '../addresses/secrets.ts';
import type { Platform } from '../platform.ts';
import type { Copies } from './copies.ts';
import type { Poller } from './poller.ts';
import { CLAIM_MARGIN_MS, feedClaim, shortenClaim } from '../storage/polls.ts';
import { gapEnd, noteSingleRead } from '../storage/gaps.ts';

/** As long as a person can be expected to wait. */
const PATIENCE_MS = MINUTE + 5 * SECOND;

export interface OneRead extends Pick<Poller, 'limits'>, Pick<FetchOptions, 'ownHost'> {
  url: string;
  kind: WorkKind;
  /** The promised gap between two reads of this URL, whether a person or a source makes the next. */
  gapMs?: number;
  headers?: Record<string, string>;
  follow?: (to: URL) => boolean;
  /** A copy stands in for a request, and what is fetched is kept for `keepMs`, or else for the gap. */
  copies?: Copies;
  keepMs?: number;
}

/** A turn for a person who is waiting. Scheduled turns give way to it. */
export async function waitForLane(
  { fetcher, db }: Platform,
  host: string,
  kind: WorkKind,
  patienceMs = PATIENCE_MS,
): Promise<Turn> {
  const deadline = performance.now() + patienceMs;

  while (performance.now() < deadline) {
    const turn = await fetcher.beginTurn(host, kind);
    if (turn) return turn;

    await reserveLane(db, host, kind);
    await systemClock.sleep(250);
  }

  throw new InputError(`A worker is busy with ${host}. Try again shortly.`);
}

/**
 * Reads a URL for a person, as `inspect` and previews do, under the same lease, robots.txt and back-offs
 * as any request. Nothing it reads is stored. Throws `InputError` with the reason if there is no body.
 */
export async function fetchOnce<T>(
  platform: Platform,
  read: OneRead,
  use: (fetched: Changed, turn: Turn) => Promise<T>,
): Promise<T> {
  const { db, clock, settings } = platform;
  const { gapMs = 0, keepMs = gapMs, follow, ownHost, copies } = read;
  const { url, secrets } = revealSecrets(read.url, read.headers ?? {}, settings.env);
  const leased = await waitForLane(platform, hostOf(url), read.kind);
  const turn = copies?.keeping(leased, keepMs) ?? leased;

  turn.keepOutOf((to) => follow?.(to) === false);

  function refusal(problem: string, until?: Date | null) {
    return new InputError(
      `${shownUrl(read.url)}: ${problem}${until ? `; try again after ${until.toISOString()}` : ''}`,
    );
  }

  async function waitUntil(time: Date, problem: string) {
    const waitMs = time.getTime() - clock.now().getTime();
    if (waitMs > PATIENCE_MS) throw refusal(problem, time);
    if (waitMs > 0) await clock.sleep(waitMs, turn.interrupted);
  }

  try {
    const copy = copies?.find(url.href);
    if (copy) return await use(copy, turn);

    const feeds = await db.prisma.feed.findMany({
      where: { url: read.url },
      select: { id: true, notBefore: true, dueAt: true },
    });
    const gapEnds = [
      ...feeds.map((feed) => feed.notBefore),
      gapMs ? await gapEnd(db, read.url, clock.now()) : null,
    ];
    for (const end of gapEnds) if (end) await waitUntil(end, 'it was read only just now');

    const keepAway = (ms: number) => noteSingleRead(db, read.url, after(clock.now(), ms + CLAIM_MARGIN_MS));

    async function beforeSend() {
      for (const { id } of feeds)
        await turn.write(feedClaim(id, after(clock.now(), gapMs + CLAIM_MARGIN_MS)));
      if (gapMs) await keepAway(gapMs);
    }

    const options = { ...read.limits, secrets, typedUrl: url.href, follow, ownHost, beforeSend };
    let fetched = await turn.get(url, options);

    if (fetched.kind === 'deferred' && fetched.until && !fetched.askedAt && !(await turn.obstacle())) {
      await waitUntil(fetched.until, fetched.problem);
      fetched = await turn.get(url, options);
    }

    // An attempt that got nothing does not use up a long gap, such as an archive's day.
    const gotBody = fetched.kind === 'changed' || (fetched.kind === 'failed' && fetched.status === 200);

    if (!gotBody && fetched.askedAt && gapMs > MINUTE) {
      await keepAway(MINUTE);
      for (const feed of feeds) await shortenClaim(db, feed, after(clock.now(), MINUTE));
    }

    if (fetched.kind === 'unchanged') throw refusal('it sent no body');
    if (fetched.kind !== 'changed') throw refusal(fetched.problem, 'until' in fetched ? fetched.until : null);

    const { body } = fetched;
    return await use(fetched, turn).finally(() => body.close());
  } finally {
    await turn.end();
  }
}
