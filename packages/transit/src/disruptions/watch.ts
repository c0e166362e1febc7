import type { Timetable } from '../schedule/timetable.ts';
import { type Run, planOf } from '../tracking/run.ts';
import {
  type CancelledTrip,
  type DisruptionKind,
  FINDERS,
  type Finding,
  KINDS,
  type Passage,
  middleOf,
} from './findings.ts';
import { type Habits, learnHabits } from './habits.ts';
import { RECENT, standOf } from './stands.ts';

/** How long a finding must hold before it opens. A stall's own threshold is already a length of time. */
const OPENS_AFTER: Record<DisruptionKind, number> = { stalled: 0, gap: 60, late: 120, cancelled: 0 };
const CLOSES_AFTER = 180;
/** With no live data for this long, an open disruption expires: nothing is known of it any more. */
export const EXPIRES_AFTER = 30 * 60;
/** More than a line has trips in the hours that a cancellation looks ahead. */
const MOST_TOLD = 1000;
const OUT_OF_SIGHT = 10 * 60;
const PASSAGE_FORGOTTEN = 3 * 3600;

interface Suspicion {
  routeId: string;
  kind: DisruptionKind;
  since: number;
  lastFoundAt: number;
  isOpen: boolean;
  /** The cancelled trips that riders have been told of. */
  told?: string[] | undefined;
}

/** What a feed's watch carries from poll to poll. */
export interface Watch {
  suspicions: Suspicion[];
  passages: [routeId: string, byDirection: (Passage | null)[]][];
  habits?: [routeId: string, habits: Habits][];
}

export type DisruptionChange =
  | ({ action: 'new' | 'updated'; routeId: string; kind: DisruptionKind } & Finding)
  | { action: 'ended' | 'expired'; routeId: string; kind: DisruptionKind };

export interface Scene {
  runs: Iterable<Run>;
  timetables: Timetable[];
  now: number;
  /** The feed has been in view without a break since then. */
  watchedSince: number;
  /** Another feed of the source has better data on the rest, such as positions where this has predictions. */
  onlyCancellations: boolean;
}

function notePassage(passages: Map<string, (Passage | null)[]>, run: Run, { timetables, now }: Scene): void {
  if (run.reached === undefined || run.pastMiddle || run.routeId === null) return;
  if (run.reached < middleOf(planOf(run, timetables)?.pattern.stops.length ?? Infinity)) return;

  const byDirection = passages.get(run.routeId) ?? [null, null];
  const direction = run.direction ?? 0;

  run.pastMiddle = true;
  byDirection[direction] = [now, (byDirection[direction]?.[1] ?? 0) + 1];
  passages.set(run.routeId, byDirection);
}

const nameOf = ({ tripId, departsAt }: CancelledTrip) => `${departsAt} ${tripId}`;

/** The finding with the trips that are news first, or null if none is. */
function withFurtherTrips(found: Finding, told: string[] = []): Finding | null {
  const { trips = [] } = found.facts;
  const further = trips.filter((trip) => !told.includes(nameOf(trip)));

  return further.length > 0
    ? { ...found, facts: { ...found.facts, trips: [...new Set([...further, ...trips])] } }
    : null;
}

/** Looks over every line of a healthy feed, and says which disruptions open and which end. */
export function watchLines(last: Watch | null, scene: Scene): { watch: Watch; changes: DisruptionChange[] } {
  const { timetables, now, watchedSince } = scene;
  const isKept = (passage: Passage | null) =>
    passage && passage[0] >= watchedSince && now - passage[0] < PASSAGE_FORGOTTEN;
  const passages = new Map(
    last?.passages.map(([id, each]) => [id, each.map((one) => (isKept(one) ? one : null))]),
  );
  const habitsOf = new Map(last?.habits);
  const lines = new Map<string, { runs: Run[]; suspicions: Suspicion[] }>();

  function lineOf(routeId: string) {
    if (!lines.has(routeId)) lines.set(routeId, { runs: [], suspicions: [] });

    return lines.get(routeId)!;
  }

  for (const suspicion of last?.suspicions ?? []) lineOf(suspicion.routeId).suspicions.push(suspicion);
  for (const run of scene.runs) {
    if (run.routeId !== null) lineOf(run.routeId).runs.push(run);
    notePassage(passages, run, scene);
  }

  const suspicions: Suspicion[] = [];
  const changes: DisruptionChange[] = [];

  for (const [routeId, line] of lines) {
    // A line that drops out of the feed starts afresh when it returns, or its absence would read as a gap.
    if (line.runs.every(({ seenAt }) => now - seenAt > OUT_OF_SIGHT)) passages.delete(routeId);

    const { runs } = line;
    const stands = runs.map((run) => standOf(run, timetables, now)).filter((stand) => stand !== null);
    const habits = learnHabits(habitsOf.get(routeId), runs, stands, now);
    if (Object.keys(habits).length > 0) habitsOf.set(routeId, habits);
    else habitsOf.delete(routeId);

    const view = { routeId, runs, timetables, passages: passages.get(routeId) ?? [], stands, habits, now };
    let isReported = line.suspicions.some(({ isOpen, kind }) => isOpen && kind !== 'cancelled');

    for (const kind of KINDS) {
      const known = line.suspicions.find((suspicion) => suspicion.kind === kind);
      const wasOpen = known?.isOpen === true && now - known.lastFoundAt < EXPIRES_AFTER;
      const found = scene.onlyCancellations && kind !== 'cancelled' ? null : FINDERS[kind](view, wasOpen);

      if (found) {
        const since = Math.max(known?.since ?? now, watchedSince);
        const opens = !wasOpen && now - since >= OPENS_AFTER[kind] && (kind === 'cancelled' || !isReported);

        const toldBefore = wasOpen ? known.told : undefined;
        const further = wasOpen && withFurtherTrips(found, toldBefore);
        const told = found.facts.trips && [
          ...new Set([...(toldBefore ?? []), ...found.facts.trips.map(nameOf)]),
        ];

        suspicions.push({
          routeId,
          kind,
          since,
          lastFoundAt: now,
          isOpen: wasOpen || opens,
          told: told?.slice(-MOST_TOLD),
        });
        if (further) changes.push({ action: 'updated', routeId, kind, ...further });
        if (opens) changes.push({ action: 'new', routeId, kind, ...found });
        isReported ||= opens;
      } else if (known?.isOpen) {
        // With none of the line's vehicles in sight, nothing shows that the trouble is over.
        const isKnown = kind === 'cancelled' || runs.some(({ seenAt }) => now - seenAt <= RECENT);

        if (now - Math.max(known.lastFoundAt, watchedSince) < CLOSES_AFTER) suspicions.push(known);
        else changes.push({ action: isKnown ? 'ended' : 'expired', routeId, kind });
      }
    }
  }

  const passed = [...passages].filter(([, each]) => each.some(Boolean));

  return { watch: { suspicions, passages: passed, habits: [...habitsOf] }, changes };
}
