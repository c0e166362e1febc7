import type { City, CityTrip } from './city.ts';
import type { VehicleRow } from './formats.ts';
import { type TrueCall, drive, fixAt, progressAt, seeded } from './motion.ts';

const DAY = 86_400;
const LAYOVER = { before: 90, after: 45 };
const LONGEST_DELAY = 2 * 3600;

/** One trip on one day. All times are Unix seconds. */
export interface Journey {
  trip: CityTrip;
  midnight: number;
  /** What really happens, blockages aside. */
  calls: TrueCall[];
}

export interface Fleet {
  /** The journeys scheduled to start between two times. */
  journeys(from: number, to: number): Journey[];
  /** Feed entities as of a time. Updates go on listing a finished trip, with its real times, for `history` seconds. */
  vehicles(at: number): object[];
  updates(at: number, history?: number): object[];
  /** The same vehicles with their line, but no trip. */
  rows(at: number): VehicleRow[];
  /** Buses that are under way in the line's first direction stand still between these times. */
  block(line: string, from: number, until: number): void;
  cancel(tripId: string): void;
}

function descriptorOf({ trip, midnight }: Journey) {
  const startDate = new Date(midnight * 1000).toISOString().slice(0, 10).replaceAll('-', '');

  return { tripId: trip.id, routeId: `R${trip.line}`, startDate };
}

const GPS_NOISE_METRES = 10;

/** A city's buses. Where each is depends only on the time, so every look gives the same answer. */
export function simulatedFleet(city: City): Fleet {
  const blockages: { line: string; from: number; until: number }[] = [];
  const cancelled = new Set<string>();
  const { times } = city.trips[0]!;
  const tripSeconds = times.at(-1)! - times[0]!;

  /** Each trip's latest journey, because every look at the fleet asks for the same few. */
  const latest = new Map<CityTrip, Journey>();

  function journeyOf(trip: CityTrip, midnight: number): Journey {
    if (latest.get(trip)?.midnight !== midnight) {
      const random = seeded(`${trip.id} ${midnight}`);
      const leavesAt = midnight + trip.times[0]! + 20 + 380 * random() ** 5;

      latest.set(trip, { trip, midnight, calls: drive(trip.road, leavesAt, random) });
    }

    return latest.get(trip)!;
  }

  function journeys(from: number, to: number): Journey[] {
    const found: Journey[] = [];

    for (let midnight = Math.floor(from / DAY) * DAY; midnight <= to; midnight += DAY) {
      for (const trip of city.trips) {
        const start = midnight + trip.times[0]!;
        if (start < from || start > to) continue;

        found.push(journeyOf(trip, midnight));
      }
    }

    return found;
  }

  /** The seconds that a journey has lost to blockages by a time. */
  function lost({ trip, calls }: Journey, at: number): number {
    return blockages
      .filter(({ line, from }) => line === trip.line && trip.direction === 0 && from < at)
      .filter(({ from }) => from > calls[0]!.departedAt && from < calls.at(-1)!.arrivedAt)
      .reduce((sum, { from, until }) => sum + Math.min(at, until) - from, 0);
  }

  function listed(at: number, history: number): Journey[] {
    const earliest = at - 2 * tripSeconds - 400 - history - (blockages.length > 0 ? LONGEST_DELAY : 0);

    return journeys(earliest, at + LAYOVER.before).filter(
      (journey) => at - lost(journey, at) <= journey.calls.at(-1)!.arrivedAt + LAYOVER.after + history,
    );
  }

  const running = (at: number) => listed(at, 0).filter(({ trip }) => !cancelled.has(trip.id));

  function vehicleOf(journey: Journey, at: number) {
    const { trip, calls } = journey;
    const { stop, along, standing } = progressAt(trip.road, calls, at - lost(journey, at));

    return {
      trip: descriptorOf(journey),
      vehicle: { id: `bus-${trip.id}`, licensePlate: 'SIM 0001' },
      position: fixAt(trip.road, along, GPS_NOISE_METRES, seeded(`${trip.id} ${at}`)),
      currentStopSequence: stop + 1,
      currentStatus: standing ? 'STOPPED_AT' : 'IN_TRANSIT_TO',
      timestamp: at,
    };
  }

  function updateOf(journey: Journey, at: number, keepsPassed: boolean) {
    const trip = descriptorOf(journey);
    if (cancelled.has(trip.tripId)) return { trip: { ...trip, scheduleRelationship: 'CANCELED' } };

    const delay = lost(journey, at);
    const stops = journey.calls.map(({ arrivedAt, departedAt }, stop) => {
      const shift = departedAt + delay < at ? 0 : delay;

      return {
        stopSequence: stop + 1,
        arrival: { time: Math.round(arrivedAt + shift) },
        departure: { time: Math.round(departedAt + shift) },
      };
    });

    return { trip, stopTimeUpdate: stops.filter((stop) => keepsPassed || stop.departure.time >= at) };
  }

  return {
    journeys,
    block: (line, from, until) => void blockages.push({ line, from, until }),
    cancel: (tripId) => void cancelled.add(tripId),

    vehicles: (at) =>
      running(at).map((journey) => ({ id: journey.trip.id, vehicle: vehicleOf(journey, at) })),

    rows: (at) =>
      running(at).map((journey) => {
        const { vehicle, position } = vehicleOf(journey, at);

        return { vehicle: vehicle.id, line: journey.trip.line, at, ...position };
      }),

    updates: (at, history = 0) =>
      listed(at, history).map((journey) => ({
        id: `update-${journey.trip.id}`,
        tripUpdate: updateOf(journey, at, history > 0),
      })),
  };
}
