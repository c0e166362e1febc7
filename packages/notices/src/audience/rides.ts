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

  return ({ trip, at, ...interest }) => {
    const keys = new Set(keysOf(interest));

    return notices.filter(({ affects, periods }) => {
      const ofTrip = affects.filter((selector) => (selector.trip ?? trip) === trip);

      return appliesAt(periods, at) && audienceKeys({ affects: ofTrip }).some((key) => keys.has(key));
    });
  };
}
