import { metresBetween } from '../geometry/plane.ts';
import type { Pattern, Stop } from './schedule.ts';
import { DAY_SECONDS } from './service-day.ts';
import { BLANK, MAX_STOPS_IN_TRIP, type StopTime } from './stop-times.ts';

/** Gives stops between two timed ones a time in proportion to distance. */
function fillBlanks(times: StopTime[], from: number, to: number, stops: Stop[]): void {
  const reached = [0];
  for (let at = from + 1; at <= to; at++)
    reached.push(
      reached.at(-1)! + (metresBetween(stops[times[at - 1]!.stop]!, stops[times[at]!.stop]!) || 1),
    );

  const start = times[from]!.departure;
  const pace = (times[to]!.arrival - start) / reached.at(-1)!;
  for (let at = from + 1; at < to; at++)
    times[at]!.arrival = times[at]!.departure = start + Math.round(reached[at - from]! * pace);
}

/** Makes a trip's times whole and rising. Says whether they ran backwards other than over midnight. */
export function completeTimes(times: StopTime[], stops: Stop[]): { ranBackwards: boolean } {
  let ranBackwards = false;
  let latest = 0;
  let lastTimed = 0;

  function rising(time: number): number {
    const unwrapped = latest - time > DAY_SECONDS / 2 ? time + DAY_SECONDS : time;
    if (unwrapped < latest) ranBackwards = true;

    return (latest = Math.max(latest, unwrapped));
  }

  for (let at = 0; at < times.length; at++) {
    const time = times[at]!;
    if (time.arrival === BLANK) continue;

    time.arrival = rising(time.arrival);
    time.departure = rising(time.departure);
    if (at > lastTimed + 1) fillBlanks(times, lastTimed, at, stops);
    lastTimed = at;
  }

  return { ranBackwards };
}

/** Gives equal lists of numbers the same place, counting from 0 in the order that they first come. */
function numberLists(longest: number) {
  const lists: number[][] = [];
  const placesByHash = new Map<number, number[]>();
  // Most lists are known already, so each is written here, and copied only if it is new.
  const candidate = new Int32Array(longest);

  function isCandidate(list: number[], length: number): boolean {
    for (let at = 0; at < length; at++) if (list[at] !== candidate[at]) return false;

    return list.length === length;
  }

  /** The place of the list that is the first `length` numbers of `candidate`. */
  function placeOf(length: number): number {
    let hash = 0;
    for (let at = 0; at < length; at++) hash = (Math.imul(hash, 0x01000193) ^ candidate[at]!) & 0x3fffffff;

    const places = placesByHash.get(hash) ?? [];
    const known = places.find((place) => isCandidate(lists[place]!, length));
    if (known !== undefined) return known;

    const list: number[] = [];
    for (let at = 0; at < length; at++) list.push(candidate[at]!);
    placesByHash.set(hash, [...places, lists.length]);

    return lists.push(list) - 1;
  }

  return { lists, candidate, placeOf };
}

/** Keeps one copy of each stop pattern and each set of running times, however many trips share it. */
export function patternPool(headsigns: (string | null)[]) {
  const patterns: Pattern[] = [];
  const callLists = numberLists(1 + 3 * MAX_STOPS_IN_TRIP);
  const timings = numberLists(2 * MAX_STOPS_IN_TRIP);

  function add(times: StopTime[], shape: number | null) {
    const start = times[0]!.departure;
    const calls = callLists.candidate;
    const offsets = timings.candidate;
    calls[0] = shape ?? -1;

    for (let at = 0; at < times.length; at++) {
      const time = times[at]!;
      calls[3 * at + 1] = time.stop;
      calls[3 * at + 2] = time.sequence;
      calls[3 * at + 3] = time.noPickup ? ~time.headsign : time.headsign;
      offsets[2 * at] = time.arrival - start;
      offsets[2 * at + 1] = time.departure - start;
    }

    const pattern = callLists.placeOf(1 + 3 * times.length);
    patterns[pattern] ??= {
      stops: times.map((time) => time.stop),
      sequences: times.map((time) => time.sequence),
      shape,
      ...(times.some((time) => time.headsign > 0) && {
        headsigns: times.map((time) => headsigns[time.headsign]!),
      }),
      ...(times.some((time) => time.noPickup) && {
        noPickup: times.flatMap((time, place) => (time.noPickup ? place : [])),
      }),
    };

    return { start, pattern, timing: timings.placeOf(2 * times.length) };
  }

  return { patterns, timings: timings.lists, add };
}
