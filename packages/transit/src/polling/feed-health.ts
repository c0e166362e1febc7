import type { Scores } from '../prediction/scores.ts';
import type { Cadence } from '../realtime/cadence.ts';
import { type Freshness, type HeaderFault, STALE_AFTER } from '../realtime/freshness.ts';
import type { AlertState } from './alert-state.ts';
import type { TripBelief } from './held-trips.ts';

/** The small part of a realtime feed's state, which is kept with the feed and shown in `status`. */
export interface FeedState extends AlertState, TripBelief {
  firstReadAt: number;
  cadence: Cadence;
  freshness: Freshness;
  /** When its data was made, which is before its header's time if it only restamps old positions. */
  dataAt?: number;
  counts: { vehicles: number; updates: number; alerts: number; unreadable: number };
  inMilliseconds: boolean;
  isFrozen: boolean;
  /** Two polls in a row have found the same header. */
  headerHolds: boolean;
  matched: number | null;
  /** The share of the vehicles naming no trip that were given one. */
  assigned?: number | null;
  /** The hour whose history its state holds. */
  slot?: number | null | undefined;
  scores?: Scores | undefined;
}

/** Of fewer, most may well be between two trips. */
const FEW_VEHICLES = 10;

const HEADER_FAULTS: Record<HeaderFault, string> = {
  missing: 'its header has no time, so changes are found by content',
  frozen: 'its header time is frozen, so changes are found by content',
  future: 'its header time is in the future, so changes are found by content',
  backwards: 'its header time ran backwards; older snapshots are ignored',
};

export function dataTime({ dataAt, freshness }: FeedState): number {
  return dataAt ?? freshness.at;
}

export function dataAge(state: FeedState, now: number): number {
  return Math.max(0, Math.round(now - dataTime(state)));
}

export function hasTrips({ counts }: FeedState): boolean {
  return counts.vehicles + counts.updates > 0;
}

/** Alerts, and a feed that is empty for the night, may rightly stay the same for hours. */
export function isStale(state: FeedState, now: number): boolean {
  const isOld = dataAge(state, now) > Math.max(STALE_AFTER, 3 * (state.cadence.period ?? 0));

  return isOld && hasTrips(state);
}

export function warningOf(state: FeedState, now: number): string | null {
  const { freshness, counts, matched, assigned = null } = state;

  const warnings = [
    isStale(state, now) && `its data is stale: ${Math.round(dataAge(state, now) / 60)} minutes old`,
    state.isFrozen && 'no vehicle has moved, so its positions seem frozen',
    freshness.fault && HEADER_FAULTS[freshness.fault],
    state.inMilliseconds && 'its times are in milliseconds',
    counts.unreadable > 0 && `${counts.unreadable} of its entities cannot be read`,
    matched !== null && matched < 0.8 && `only ${Math.round(matched * 100)}% of its trips match the schedule`,
    assigned !== null &&
      assigned < 0.5 &&
      counts.vehicles >= FEW_VEHICLES &&
      `only ${Math.round(assigned * 100)}% of its vehicles that name no trip could be given one`,
  ];

  return warnings.filter(Boolean).join('; ') || null;
}
