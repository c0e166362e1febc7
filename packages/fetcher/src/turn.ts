import { type WorkKind, after } from '@mannerly/platform';
import type { Db, Queryable, Sql } from '@mannerly/db';
import type { TurnContext } from './context.ts';
import type { Closure, DueLane } from './storage/lanes.ts';
import type { Fetched, NotRead, Probed } from './outcome.ts';
import type { Report } from './report.ts';
import { type FetchOptions, createRequester } from './request.ts';
import { type RobotsAnswer, createRobotsReader } from './robots-reader.ts';
import { aloneAfterTakeover } from './takeover.ts';

/**
 * One host's turn at one kind of work, and the only way to ask a site for anything.
 * Its holder keeps no more requests in flight than the kind, or the store's setting, allows.
 */
export interface Turn {
  host: string;
  kind: WorkKind;
  /** Fires on shutdown, when the host is stopped, or when the lease is lost. Start nothing new after it. */
  interrupted: AbortSignal;
  report: Report;
  get(url: URL, options: FetchOptions): Promise<Fetched>;
  head(url: URL, options: FetchOptions): Promise<Exclude<Fetched, { kind: 'changed' }> | Probed>;
  robots(origin: string, typedUrl?: string): Promise<RobotsAnswer>;
  /** The same for a site that a stranger named: nothing but robots.txt is asked for, wherever it redirects. */
  robotsForStranger(origin: string): Promise<RobotsAnswer>;
  /** Names the pages that a redirect of robots.txt must not lead this turn into. Other requests have `follow`. */
  keepOutOf(isOffLimits: (url: URL) => boolean): void;
  /** Why nothing may be asked of this host just now, if that is so. */
  obstacle(): Promise<NotRead | null>;
  /** When a worker that was lost with this lane last showed life, until the host has given a good answer since. */
  lostAt(): Date | null;
  /** Stays away from a failing host: for `first` ms, doubling each time up to `longest`. */
  backOff(reason: string, closedFor: { first: number; longest: number }): Promise<Closure>;
  /** Set if the host was closed during this turn. */
  closure(): Closure | null;
  /** For reads, and writes that may be made twice, between a request and its commit. It waits out a database restart. */
  db: ReturnType<Db['through']>;
  /** A transaction that commits only if this turn still holds the lease. `work` runs again if the connection breaks. */
  commit<T>(work: (tx: Queryable) => Promise<T>): Promise<T>;
  /** Like `commit`, for one statement that may safely be made twice. It takes one round trip rather than four. */
  write(statement: Sql): Promise<void>;
  /** Gives the lease back, and sets when the lane is next due (null: never; absent: as it was). */
  end(next?: Date | null): Promise<DueLane | null>;
}

export function createTurn(kind: WorkKind, context: TurnContext): Turn {
  const { home } = context;
  const robotsFor = createRobotsReader(context);
  const send = createRequester(context, robotsFor);
  const aloneIfNeeded = aloneAfterTakeover(home.lease);
  const request: typeof send = (...asked) => aloneIfNeeded(() => send(...asked));
  const begunAt = context.clock.now();

  return {
    host: home.lease.host,
    kind,
    interrupted: home.interrupted,
    report: context.report,
    get: (url, options) => request('GET', url, options) as ReturnType<Turn['get']>,
    head: (url, options) => request('HEAD', url, options) as ReturnType<Turn['head']>,
    robots: (origin, typedUrl) =>
      context.at(new URL(origin), (leased) => robotsFor(leased, origin, { typedUrl })),
    robotsForStranger: (origin) =>
      context.at(new URL(origin), (leased) => robotsFor(leased, origin, { forStranger: true })),
    keepOutOf: (isOffLimits) => void (context.isOffLimits = isOffLimits),
    obstacle: () => home.ifAllowed(undefined, () => null),
    lostAt() {
      const lapse = home.lease.lapse();

      return lapse && after(begunAt, -lapse.silentMs);
    },
    closure: home.closure,
    backOff: (reason, closedFor) => home.close(reason, { closedFor }),
    db: home.db,
    commit: home.commit,
    write: home.write,
    end: (next) => home.end(next),
  };
}
