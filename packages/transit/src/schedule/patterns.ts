import { metresBetween } from '../geometry/plane.ts';
import type { Pattern, Stop } from './schedule.ts';
import { DAY_SECONDS } from './service-day.ts';
import { BLANK, type StopTime } from './stop-times.ts';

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
function numberLists() {
  const lists: number[][] = [];
  const placesByHash = new Map<number, number[]>();

  function placeOf(numbers: number[]): number {
    let hash = 0;
    for (const number of numbers) hash = (Math.imul(hash, 0x01000193) ^ number) & 0x3fffffff;

    const places = placesByHash.get(hash) ?? [];
    const isSame = (list: number[]) =>
      list.length === numbers.length && list.every((each, at) => each === numbers[at]);
    const known = places.find((place) => isSame(lists[place]!));
    if (known !== undefined) return known;

    placesByHash.set(hash, [...places, lists.length]);

    return lists.push(numbers.slice()) - 1;
  }

  return { lists, placeOf };
}

/** Keeps one copy of each stop pattern and each set of running times, however many trips share it. */
export function patternPool(headsigns: (string | null)[]) {
  const patterns: Pattern[] = [];
  const callLists = numberLists();
  const timings = numberLists();

  function add(times: StopTime[], shape: number | null) {
    const start = times[0]!.departure;
    const calls = [shape ?? -1];
    const offsets: number[] = [];

    for (const time of times) {
      calls.push(time.stop, time.sequence, time.noPickup ? ~time.headsign : time.headsign);
      offsets.push(time.arrival - start, time.departure - start);
    }

    const pattern = callLists.placeOf(calls);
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

    return { start, pattern, timing: timings.placeOf(offsets) };
  }

  return { patterns, timings: timings.lists, add };
}
