// A snapshot that cancels or drops nearly everything is held until later polls agree.
import { MINUTE, SECOND } from '@mannerly/platform';
import { type Patience, type Poll, type SourceEntry, heldChanges, weighRead } from '@mannerly/polling';
import type { Snapshot, TripName } from '../realtime/snapshot.ts';
import {
  type Extent,
  NO_EXTENT,
  type Sweep,
  cancelledTrips,
  extentOf,
  sweepOf,
} from '../realtime/sweeping.ts';

export const TRIPS_ASPECT = 'trips:';
const PATIENCE: Patience = { reads: 3, forMs: 90 * SECOND, longestGapMs: 2 * MINUTE };
/** Over a longer break between two polls, the service may really have wound down. */
const COMPARABLE_FOR = 5 * MINUTE;

export interface TripBelief {
  /** Of the last snapshot that was believed. */
  extent?: Extent | undefined;
  heldTrips?: { sweep: Sweep; extent: Extent; cancelled: TripName[] } | undefined;
}

type BeliefPoll = Poll<SourceEntry, TripBelief>;

/** What the feed's state would be if this snapshot were held. It has no `heldTrips` if the snapshot is ordinary. */
export function suspect({ feed, now }: BeliefPoll, snapshot: Snapshot): TripBelief {
  // A differential snapshot shows only a part of the service, whose share is unknown.
  if (snapshot.differential) return { extent: undefined, heldTrips: undefined };

  const { extent: last = NO_EXTENT } = feed.state ?? {};
  const isComparable = now.getTime() - (feed.succeededAt?.getTime() ?? 0) <= COMPARABLE_FOR;
  const before = isComparable ? last : { ...NO_EXTENT, cancelled: last.cancelled };
  const extent = extentOf(snapshot);
  const sweep = sweepOf(before, extent);

  return sweep
    ? { extent: before, heldTrips: { sweep, extent, cancelled: cancelledTrips(snapshot) } }
    : { extent, heldTrips: undefined };
}

/** Counts one more read for or against what is held, and answers with the state that follows. */
export async function weighTrips(
  { feed, source, turn, now }: BeliefPoll,
  suspected: TripBelief,
): Promise<TripBelief> {
  const aspect = TRIPS_ASPECT + feed.id;
  const { extent, heldTrips } = suspected;
  const change = heldTrips?.sweep ?? null;
  const agreesWith = ({ kind }: Sweep['observation']) => kind === change?.observation.kind;

  const isHeld = await turn.commit(async (tx) => {
    // Only the operator's acceptance takes a held change away between two polls.
    const wasAccepted =
      feed.state?.heldTrips && (await heldChanges(tx, { sourceIds: [source.id], aspect })).length === 0;

    return (
      !wasAccepted &&
      (await weighRead(tx, source, { aspect, change, agreesWith, patience: PATIENCE }, now)) === 'held'
    );
  });

  return isHeld ? { extent, heldTrips } : { extent: heldTrips?.extent ?? extent, heldTrips: undefined };
}
