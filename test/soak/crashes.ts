import { MINUTE, SECOND } from '@mannerly/platform';
import type { LoggedRequest } from '@mannerly/simweb';
import type { Stage } from './faults.ts';
import type { Halt } from './fleet.ts';

/** How long a request may take from a worker to a site's log, on a busy machine. */
export const IN_TRANSIT_MS = SECOND;
/** From the end of an answer to its commit, on a busy machine. */
const STORING_MS = 2 * SECOND;
/** The longest that a page's result waits for its batch: a hung neighbour's time-out, and a freeze. */
const UNSTORED_MS = 1.5 * MINUTE;
/** A worker may be this long without a renewal before any fault begins. */
const UNRENEWED_MS = 4 * SECOND;

const leaseMs = ({ path }: LoggedRequest) => (path.endsWith('.pb') ? 12 : 25) * SECOND;

/**
 * The times when a request's sender was killed, or frozen for long enough to lose its lease. An outage of Postgres
 * lengthens a freeze that it touches. By itself it excuses nothing, however long it is.
 */
function crashesOf({ fleet, outages }: Stage, request: LoggedRequest): Halt[] {
  const halts = fleet.senderOf(request)?.halts ?? [];
  const joined: (Halt & { halted: boolean })[] = [];

  for (const span of [...halts, ...outages].toSorted((a, b) => a.from - b.from)) {
    const [last, halted] = [joined.at(-1), halts.includes(span)];

    if (!last || span.from > last.until + UNRENEWED_MS) joined.push({ ...span, halted });
    else Object.assign(last, { until: Math.max(last.until, span.until), halted: last.halted || halted });
  }

  return joined.filter(
    ({ from, until, halted }) =>
      halted && until - from > leaseMs(request) - UNRENEWED_MS && request.at < until + IN_TRANSIT_MS,
  );
}

/** The freeze at whose end this request arrived, having been about to leave when it began. */
export function releasedBy({ fleet }: Stage, request: LoggedRequest): Halt | undefined {
  return fleet
    .senderOf(request)
    ?.halts.find(({ until }) => request.at >= until && request.at < until + IN_TRANSIT_MS);
}

/** The crash that may have taken this request's result with its batch. */
export function crashAfter(stage: Stage, request: LoggedRequest): Halt | undefined {
  return crashesOf(stage, request).find(({ from }) => from < request.at + UNSTORED_MS);
}

/** The crash that came before this request's answer could be written down. */
export function crashDuring(stage: Stage, request: LoggedRequest, writingMs = STORING_MS): Halt | undefined {
  return crashesOf(stage, request).find(({ from }) => from < (request.endedAt ?? Infinity) + writingMs);
}

/** Whether this was the one request that a worker had open at a site when it crashed. */
export function diedInFlight(stage: Stage, log: LoggedRequest[], request: LoggedRequest): boolean {
  const { senderOf } = stage.fleet;
  const crash = crashDuring(stage, request);
  const next = log.find((other) => other.order > request.order && senderOf(other) === senderOf(request));

  return crash !== undefined && (next?.at ?? Infinity) >= crash.until;
}
