import { type Timetable, departuresOfAll } from '../schedule/timetable.ts';
import type { Snapshot } from './snapshot.ts';

/** Data older than this says nothing about the present. */
export const STALE_AFTER = 180;
const CLOCK_TOLERANCE = 120;

export type HeaderFault = 'missing' | 'frozen' | 'backwards' | 'future';

/** What the last accepted snapshot said about time. */
export interface Freshness {
  /** The time that its data is taken to be from. */
  at: number;
  header: number | null;
  newestEntity: number;
  contentHash: string;
  fault: HeaderFault | null;
  /** The header of the older snapshot that came last, and how many rising ones came in a row. */
  rewound: { header: number; count: number } | null;
}

export interface Judgement {
  /** `restamped` is the same content under a newer header. */
  verdict: 'new' | 'restamped' | 'same' | 'older';
  freshness: Freshness;
}

function newestEntity({ vehicles, updates }: Snapshot, limit: number): number {
  let newest = 0;
  for (const entities of [vehicles, updates])
    for (const { at } of entities) if (at !== null && at > newest && at <= limit) newest = at;

  return newest;
}

function headerFault(last: Freshness | null, header: number | null, limit: number): HeaderFault | null {
  if (header === null) return 'missing';
  if (header > limit) return 'future';
  if (!last?.header || last.fault === 'future' || header > last.header) return null;

  return header === last.header ? 'frozen' : 'backwards';
}

/** Decides whether a snapshot is news, and what time it speaks of. `now` is null for a recording. */
export function judgeSnapshot(last: Freshness | null, snapshot: Snapshot, now: number | null): Judgement {
  const limit = now === null ? Infinity : now + CLOCK_TOLERANCE;
  const { at: header, contentHash } = snapshot;
  const fault = headerFault(last, header, limit);
  const newest = newestEntity(snapshot, limit);
  const entitiesMovedOn = newest > (last?.newestEntity ?? 0);

  if (last?.contentHash === contentHash) {
    return fault === null
      ? { verdict: 'restamped', freshness: { ...last, at: header!, header, fault, rewound: null } }
      : { verdict: 'same', freshness: last };
  }

  if (last && fault === 'backwards' && !entitiesMovedOn) {
    // A lagging cache gives an old snapshot now and then. A clock that was set back gives a rising series.
    const count = last.rewound && header! > last.rewound.header ? last.rewound.count + 1 : 1;
    if (count < 5)
      return { verdict: 'older', freshness: { ...last, fault, rewound: { header: header!, count } } };
  }

  const ownTime = entitiesMovedOn ? newest : (now ?? last?.at ?? 0);
  const at = fault === null ? Math.max(header!, Math.min(newest, header! + CLOCK_TOLERANCE)) : ownTime;

  return {
    verdict: 'new',
    freshness: { at, header, newestEntity: newest, contentHash, fault, rewound: null },
  };
}

/** A few vehicles may well run without reporting. */
const FEW_TRIPS = 3;

/**
 * When a snapshot's data was made. That is its own time `at`, unless its vehicles all reported long before while
 * trips are due to run. At night, feeds go on listing parked vehicles.
 */
export function madeAt({ vehicles }: Snapshot, at: number, timetables: Timetable[]): number {
  const newest = vehicles.reduce((time, vehicle) => Math.max(time, vehicle.at ?? at), 0) || at;
  if (at - newest <= STALE_AFTER) return Math.min(at, newest);

  const running = departuresOfAll(timetables, at).filter(
    ({ startsAt, timing }) => startsAt <= at && at < startsAt + timing.at(-1)!,
  );

  return running.length >= FEW_TRIPS ? newest : at;
}
