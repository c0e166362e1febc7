// The cells of what a feed of vehicles has learned, and of the vehicles that it assigns to trips.
import type { Assigned, Fleet } from '../assignment/fleet.ts';
import type { Point } from '../geometry/path.ts';
import type { Learned } from '../prediction/learn.ts';
import type { KeptTimes } from '../prediction/times.ts';
import type { CellReader, CellWriter } from './cells.ts';

/** Cells hold whole numbers, so degrees are kept as millionths. */
const MILLIONTHS = 1e6;

function putTimes(cells: CellWriter, times: KeptTimes): void {
  cells.put(times.runHundredths);
  cells.put(times.dwellHundredths);
  cells.put(times.weightHundredths);
}

function nextTimes(cells: CellReader): KeptTimes {
  return { runHundredths: cells.next(), dwellHundredths: cells.next(), weightHundredths: cells.next() };
}

export function putLearned(cells: CellWriter, { legs, ...rest }: Learned): void {
  cells.put(rest);
  cells.put(legs.size);

  legs.forEach(({ recent, at, usual, percentHeld }, key) => {
    cells.put(key);
    putTimes(cells, recent);
    cells.put(at);
    putTimes(cells, usual);
    cells.put(percentHeld);
  });
}

export function nextLearned(cells: CellReader): Learned {
  const learned: Learned = { ...cells.next<Omit<Learned, 'legs'>>(), legs: new Map() };

  for (let left = cells.next<number>(); left > 0; left--)
    learned.legs.set(cells.next(), {
      recent: nextTimes(cells),
      at: cells.next(),
      usual: nextTimes(cells),
      percentHeld: cells.next(),
    });

  return learned;
}

function putPoint(cells: CellWriter, point: Point | null): void {
  cells.put(point && Math.round(point.lat * MILLIONTHS));
  if (point) cells.put(Math.round(point.lon * MILLIONTHS));
}

function nextPoint(cells: CellReader): Point | null {
  const lat = cells.next<number | null>();

  return lat === null ? null : { lat: lat / MILLIONTHS, lon: cells.next<number>() / MILLIONTHS };
}

function putAssigned(cells: CellWriter, trip: Assigned | null): void {
  cells.put(trip && trip.tripId);
  if (!trip) return;

  cells.put(trip.day);
  cells.put(trip.start);
}

function nextAssigned(cells: CellReader): Assigned | null {
  const tripId = cells.next<string | null>();

  return tripId === null ? null : { tripId, day: cells.next(), start: cells.next() };
}

export function putFleet(cells: CellWriter, fleet: Fleet): void {
  cells.put(fleet.size);

  fleet.forEach((member, id) => {
    cells.put(id);
    cells.put(member.duty);
    cells.put(member.seenAt);
    putPoint(cells, member.from);
    putPoint(cells, member.to);
    cells.put(member.movedAt);
    cells.put(member.searchedAt);
    putAssigned(cells, member.trip);
    putAssigned(cells, member.before);
  });
}

export function nextFleet(cells: CellReader): Fleet {
  const fleet: Fleet = new Map();

  for (let left = cells.next<number>(); left > 0; left--)
    fleet.set(cells.next(), {
      duty: cells.next(),
      seenAt: cells.next(),
      from: nextPoint(cells),
      to: nextPoint(cells)!,
      movedAt: cells.next(),
      searchedAt: cells.next(),
      trip: nextAssigned(cells),
      before: nextAssigned(cells),
    });

  return fleet;
}
