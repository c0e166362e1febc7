import type { Snapshot, TripName, TripUpdate } from './snapshot.ts';

/** A change is sweeping if it takes this share of the trips, and at least `FEWEST` of them. */
const NEARLY_ALL = 0.75;
const FEWEST = 5;

/** How much service a snapshot shows. */
export interface Extent {
  vehicles: number;
  running: number;
  cancelled: number;
}

export const NO_EXTENT: Extent = { vehicles: 0, running: 0, cancelled: 0 };

export interface Sweep {
  reason: string;
  observation: { kind: 'cancelled' | 'dropped' };
}

function isCancelled({ trip }: TripUpdate): boolean {
  return trip.relationship === 'canceled' || trip.relationship === 'deleted';
}

export function cancelledTrips({ updates }: Snapshot): TripName[] {
  return updates.filter(isCancelled).map(({ trip }) => trip);
}

export function extentOf(snapshot: Snapshot): Extent {
  const { length: cancelled } = cancelledTrips(snapshot);

  return { vehicles: snapshot.vehicles.length, running: snapshot.updates.length - cancelled, cancelled };
}

const isNearlyAll = (part: number, whole: number) => part >= FEWEST && part >= NEARLY_ALL * whole;

/** Says so if a snapshot cancels or drops nearly everything, compared with the last that was believed. */
export function sweepOf(before: Extent, { vehicles, running, cancelled }: Extent): Sweep | null {
  if (isNearlyAll(cancelled - before.cancelled, running + cancelled - before.cancelled))
    return {
      reason: `A realtime feed cancels ${cancelled} of the ${running + cancelled} trips that it lists.`,
      observation: { kind: 'cancelled' },
    };

  const lists = [
    ['vehicles', before.vehicles, vehicles],
    ['trips', before.running, running + cancelled],
  ] as const;
  const [what, had, has] = lists.find(([, was, is]) => isNearlyAll(was - is, was)) ?? [];

  return what
    ? {
        reason: `A realtime feed lists ${has} ${what}, where it had ${had}.`,
        observation: { kind: 'dropped' },
      }
    : null;
}

/** What still counts of a snapshot that is held: the trips that it shows running, but no cancellation and no absence. */
export function doubted(snapshot: Snapshot): Snapshot {
  return {
    ...snapshot,
    differential: true,
    updates: snapshot.updates.filter((update) => !isCancelled(update)),
  };
}

/** The cancellations that were held, for when they come to be believed while the feed says nothing new. */
export function cancelling(trips: TripName[]): Snapshot {
  const update = { copy: null, vehicleId: null, at: null, delay: null, checksum: 0, stops: () => [] };

  return {
    at: null,
    contentHash: '',
    inMilliseconds: false,
    unreadable: 0,
    differential: true,
    deleted: [],
    vehicles: [],
    updates: trips.map((trip) => ({ ...update, trip })),
    alerts: [],
  };
}
