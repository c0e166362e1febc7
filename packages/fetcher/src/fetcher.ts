import {
  BOT_OF,
  CONDUCT,
  type Clock,
  SECOND,
  type Settings,
  type WorkKind,
  after,
  systemClock,
  userAgent,
} from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { type HttpClientOptions, createHttpClient } from '@mannerly/net';
import { createRobotsCache } from '@mannerly/robots';
import pLimit, { type LimitFunction } from 'p-limit';
import type { TurnContext } from './context.ts';
import { hostOf } from './host.ts';
import { identityOf } from './identity.ts';
import { takeLease } from './lease.ts';
import { deferred } from './outcome.ts';
import { createReport } from './report.ts';
import { createSigner } from './signing/requests.ts';
import { stayAwayAfterTakeover } from './takeover.ts';
import { type Turn, createTurn } from './turn.ts';
import { type LeasedHost, createLeasedHost } from './leased-host.ts';

export interface Fetcher {
  /** Null while someone else has the lane. A `scheduled` turn also gives way to a person waiting for it. */
  beginTurn(
    host: string,
    kind: WorkKind,
    options?: { stopping?: AbortSignal; scheduled?: boolean },
  ): Promise<Turn | null>;
  close(): void;
}

const NO_CONTACT =
  'no contact is set, so no public site is asked anything; ' +
  'set MANNERLY_CONTACT to a web or e-mail address where site owners can reach you';

const RETRY_BUSY_HOST_MS = 5 * SECOND;

export function botsHttpClient(
  { allowNetworks, contact }: Settings,
  options: Pick<HttpClientOptions, 'lookup' | 'whenFree'> = {},
) {
  return createHttpClient({ ...options, allowNetworks, refusePublic: contact ? undefined : NO_CONTACT });
}

export function createFetcher(parts: {
  db: Db;
  clock: Clock;
  /** Dates signatures, which sites check against real time even while `clock` is simulated. */
  realClock?: Clock;
  settings: Settings;
  lookup?: HttpClientOptions['lookup'];
}): Fetcher {
  const { db, clock, realClock = systemClock, settings, lookup } = parts;
  const signerFor = createSigner(db, settings, realClock);
  const robots = createRobotsCache(db, clock);
  const http = botsHttpClient(settings, { lookup, whenFree: db.betweenTransactions });

  async function beginTurn(
    host: string,
    kind: WorkKind,
    { stopping = new AbortController().signal, scheduled = false } = {},
  ) {
    async function lease(at: string, isScheduled: boolean) {
      const taken = await takeLease(db, { host: at, kind, scheduled: isScheduled });
      if (!taken) return null;

      const begun = createLeasedHost({ db, clock, kind, stopping }, taken);
      await stayAwayAfterTakeover(begun, kind, clock);

      return begun;
    }

    const home = await lease(host, scheduled);
    if (!home) return null;

    const sign = await signerFor(home.lease.signingKeys).catch(async (error: unknown) => {
      await home.end();
      throw error;
    });
    const identity = identityOf(BOT_OF[kind], home.lease.botNames);
    const borrow = <T>(target: string, work: (leased: LeasedHost) => Promise<T>) =>
      // Having been refused or stopped here, we do not go on by way of another host.
      home.ifAllowed(undefined, async () => {
        const borrowed = await lease(target, false);
        if (borrowed) return work(borrowed).finally(() => borrowed.end());

        return deferred(after(clock.now(), RETRY_BUSY_HOST_MS), `${target} is busy with another turn`);
      });

    // This turn's own requests line up for another host, rather than finding it busy with each other.
    const borrowing = new Map<string, LimitFunction>();

    const at: TurnContext['at'] = (url, work, held) => {
      const target = hostOf(url);
      if (target === host) return work(home);
      if (held) return target === held.lease.host ? work(held) : borrow(target, work);

      if (!borrowing.has(target)) borrowing.set(target, pLimit(1));

      return borrowing.get(target)!(() => borrow(target, work));
    };

    return createTurn(kind, {
      clock,
      http,
      robots,
      conduct: CONDUCT[BOT_OF[kind]],
      botName: identity.name,
      userAgent: userAgent(identity, settings),
      sign,
      report: createReport(),
      home,
      at,
    });
  }

  return { beginTurn, close: () => http.close() };
}
