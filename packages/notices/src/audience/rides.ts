import { appliesAt } from '../life/timing.ts';
import type { Notice } from '../notice.ts';
import { audienceKeys, interestKeys } from './audience.ts';
import type { Operator } from './operator.ts';

/** One departure of one trip from one stop. */
export interface Ride {
  line: string;
  stop: string;
  direction: number | undefined;
  trip: string;
  at: Date;
}

/** Gives those of these notices that apply to a ride. One about particular trips applies to those alone. */
export function rideNotices(operator: Operator, notices: Notice[]): (ride: Ride) => Notice[] {
  if (notices.length === 0) return () => [];

  const keysOf = interestKeys(operator);
  // A board's departures go only a few ways.
  const keysByWay = new Map<string, Set<string>>();

  return ({ trip, at, ...interest }) => {
    const way = JSON.stringify(interest);
    const keys = keysByWay.get(way) ?? new Set(keysOf(interest));
    keysByWay.set(way, keys);

    return notices.filter(({ affects, periods }) => {
      const ofTrip = affects.filter((selector) => (selector.trip ?? trip) === trip);

      return appliesAt(periods, at) && audienceKeys({ affects: ofTrip }).some((key) => keys.has(key));
    });
  };
}
