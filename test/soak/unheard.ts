import { CONDUCT, SECOND } from '@mannerly/platform';
import { type LoggedRequest, isRefusal } from '@mannerly/simweb';
import { IN_TRANSIT_MS, crashDuring, releasedBy } from './crashes.ts';
import type { Stage } from './faults.ts';

/** From a refusal's status line to its row. */
const WRITING_MS = SECOND / 4;

/** The crash that kept a refusal from being written down. */
export function unheardIn(stage: Stage, request: LoggedRequest) {
  return isRefusal(request) ? crashDuring(stage, request, WRITING_MS) : undefined;
}

export interface Takeover {
  /** Whether the first request must be one that was lost. */
  mustRepeat: boolean;
  closesHost: (request: LoggedRequest) => boolean;
}

export const CRAWLER: Takeover = { mustRepeat: true, closesHost: isRefusal };
/** A 403 backs off only the feed that gave it. */
export const COLLECTOR: Takeover = { mustRepeat: false, closesHost: ({ status }) => status === 429 };

/** Whether a worker was frozen as it sent this request alone, before any of the others came. It arrives late, at the thaw. */
function wasFirstToLeave(stage: Stage, request: LoggedRequest, requests: LoggedRequest[]): boolean {
  const freeze = releasedBy(stage, request);
  const isLater = (other: LoggedRequest) => other.at > freeze!.from && releasedBy(stage, other) !== freeze;

  return freeze !== undefined && requests.every((other) => other === request || isLater(other));
}

/**
 * All that may follow a refusal which its worker never wrote down: lone requests until one is answered, and the rest
 * only if that answer was good. A frozen worker writes it down when it wakes, and then nothing may.
 */
export function allowedAfter(
  stage: Stage,
  log: LoggedRequest[],
  refusal: LoggedRequest,
  { mustRepeat, closesHost }: Takeover,
): LoggedRequest[] {
  const crash = unheardIn(stage, refusal);
  if (!crash) return [];

  const { senderOf } = stage.fleet;
  const obeyedFrom = crash.until + CONDUCT.ownerRequestsWithin + IN_TRANSIT_MS;
  // Another worker that wakes from a freeze may be the very one that takes the store over.
  const isReleased = (request: LoggedRequest) =>
    senderOf(request) === senderOf(refusal) && releasedBy(stage, request);
  const later = log.filter(
    (request) =>
      request.order > refusal.order &&
      request.at > crash.from + IN_TRANSIT_MS &&
      request.at < obeyedFrom &&
      !isReleased(request),
  );

  const isRepeat = ({ path }: LoggedRequest) =>
    log.some(
      (lost) =>
        lost.path === path && lost.at <= refusal.at + IN_TRANSIT_MS && senderOf(lost) === senderOf(refusal),
    );
  if (mustRepeat && later[0] && !isRepeat(later[0])) return [];

  for (const [index, request] of later.entries()) {
    const isAlone =
      (later[index + 1]?.order ?? Infinity) > (request.endOrder ?? Infinity) || crashDuring(stage, request);
    const isWelcome = request.status === 200 || request.status === 304;

    if (isAlone && isWelcome) return later;
    if (!isAlone || (closesHost(request) && !unheardIn(stage, request)))
      return later.filter((other, at) => at <= index || wasFirstToLeave(stage, other, later));
  }

  return later;
}
