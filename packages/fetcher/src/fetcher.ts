import {
  BOT_OF,
  CONDUCT,
  type Clock,
  SECOND,
  type Settings,
  type WorkKind,
  after,
  userAgent,
} from '@mannerly/platform';
import type { Db } from '@mannerly/db';
import { type HttpClientOptions, createHttpClient } from '@mannerly/net';
import { createRobotsCache } from '@mannerly/robots';
import type { TurnContext } from './context.ts';
import { hostOf } from './host.ts';
import { identityOf } from './identity.ts';
import { takeLease } from './lease.ts';
import { deferred } from './outcome.ts';
import { createReport } from './report.ts';
import { restAfterTakeover } from './takeover.ts';
import { type Turn, createTurn } from './turn.ts';
import { type Visit, createVisit } from './visit.ts';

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

export function createFetcher(parts: {
  db: Db;
  clock: Clock;
  settings: Settings;
  lookup?: HttpClientOptions['lookup'];
}): Fetcher {
  const { db, clock, settings, lookup } = parts;
  const robots = createRobotsCache(db, clock);
  const http = createHttpClient({
    allowNetworks: settings.allowNetworks,
    refusePublic: settings.contact ? undefined : NO_CONTACT,
    lookup,
  });

  async function beginTurn(
    host: string,
    kind: WorkKind,
    { stopping = new AbortController().signal, scheduled = false } = {},
  ) {
    async function visit(at: string, isScheduled: boolean) {
      const lease = await takeLease(db, { host: at, kind, scheduled: isScheduled });
      if (!lease) return null;

      const begun = createVisit({ db, clock, kind, stopping }, lease);
      await restAfterTakeover(begun, kind, clock);

      return begun;
    }

    const home = await visit(host, scheduled);
    if (!home) return null;

    const identity = identityOf(BOT_OF[kind], home.lease.botNames);
    const borrow = <T>(target: string, work: (visit: Visit) => Promise<T>) =>
      // Having been refused or stopped here, we do not go on by way of another host.
      home.unlessHindered(undefined, async () => {
        const borrowed = await visit(target, false);
        if (borrowed) return work(borrowed).finally(() => borrowed.end());

        return deferred(after(clock.now(), RETRY_BUSY_HOST_MS), `${target} is busy with another turn`);
      });

    // This turn's own requests line up for another host, rather than finding it busy with each other.
    const borrowing = new Map<string, Promise<unknown>>();

    const at: TurnContext['at'] = (url, work, held) => {
      const target = hostOf(url);
      if (target === host) return work(home);
      if (held) return target === held.lease.host ? work(held) : borrow(target, work);

      const borrowed = Promise.allSettled([borrowing.get(target)]).then(() => borrow(target, work));
      borrowing.set(target, borrowed);

      return borrowed;
    };

    return createTurn(kind, {
      clock,
      http,
      robots,
      conduct: CONDUCT[BOT_OF[kind]],
      botName: identity.name,
      userAgent: userAgent(identity, settings),
      report: createReport(),
      home,
      at,
    });
  }

  return { beginTurn, close: () => http.close() };
}
