import type { Timetable } from '../schedule/timetable.ts';
import type { Observed } from '../tracking/observe.ts';
import { type Plan, planOf } from '../tracking/run.ts';
import { type Leg, type Roads, addTimes, expectedTimes, legKeys, newLeg, timetabled } from './legs.ts';
import { type Scoreboard, newScoreboard } from './scores.ts';

/** A vehicle that arrives this many seconds before its time shows whether it waits there. */
const EARLY = 60;
/** The most that one vehicle's time counts for, against what was expected. */
const ODDEST = { times: 1.6, plus: 45 };
/** A trip that leaves further from its time than this says nothing of the terminus. */
const LEAVES = { earliest: -60, latest: 180 };
/** The seconds of driving that the whole feed's traffic, and one vehicle's pace, are judged by. */
const SPAN = { traffic: 12_000, pace: 3000 };

/** What a feed's vehicles have taught. */
export interface Learned extends Roads {
  /** The hour that the legs' usual times are of. */
  slot: number | null;
  /** How wide ranges must be to hold four arrivals in five, as a multiple of the usual width. */
  spread: number;
  scoreboard: Scoreboard;
}

export function newLearned(): Learned {
  return { legs: new Map(), traffic: 1, slot: null, spread: 1, scoreboard: newScoreboard() };
}

/** One vehicle's breakdown or break says little of the next vehicle. */
function capped(seconds: number, expected: number): number {
  return Math.min(Math.max(0, seconds), ODDEST.times * expected + ODDEST.plus);
}

/** Moves a ratio of seconds taken to seconds expected towards one more pair. It remembers about `span` seconds. */
function blended(ratio: number, taken: number, expected: number, span: number): number {
  return (ratio * span + taken) / (span + expected);
}

function learnLeg(roads: Roads, leg: Leg, plan: Plan, place: number, call: Observed & { arrivedAt: number }) {
  const { run, arrivedAt, departedAt, scheduledDeparture: due } = call;
  const planned = timetabled(plan, place, 1);
  const expected = expectedTimes(leg, timetabled(plan, place, roads.traffic), arrivedAt);

  const isEarly = due !== null && departedAt !== null && due - arrivedAt > EARLY + expected.dwell;
  const hasWaited = isEarly && due - departedAt < EARLY / 2;
  if (isEarly) leg.percentHeld += Math.round(((hasWaited ? 100 : 0) - leg.percentHeld) / 3);

  const driven = capped(arrivedAt - run.leftAt!, expected.run);
  const dwell =
    hasWaited || departedAt === null ? expected.dwell : capped(departedAt - arrivedAt, expected.dwell);
  addTimes(leg, driven, dwell, arrivedAt);

  roads.traffic = blended(roads.traffic, driven + dwell, planned.run + planned.dwell, SPAN.traffic);
  run.pace = Math.round(
    blended(run.pace ?? 1000, 1000 * (driven + dwell), expected.run + expected.dwell, SPAN.pace),
  );
}

function learnCall(roads: Roads, plan: Plan, place: number, call: Observed): void {
  const { run, arrivedAt, departedAt, scheduledDeparture: due } = call;
  const key = legKeys(plan)[place]!;
  const leg = roads.legs.get(key) ?? newLeg();

  if (place === 0 && departedAt !== null && due !== null)
    addTimes(leg, 0, Math.min(LEAVES.latest, Math.max(LEAVES.earliest, departedAt - due)), departedAt);
  else if (arrivedAt !== null && run.leftPlace === place - 1 && run.leftAt !== undefined)
    learnLeg(roads, leg, plan, place, { ...call, arrivedAt });
  else return;

  roads.legs.set(key, leg);
}

/** Learns from the calls that were measured. Those that only an operator predicted teach nothing. */
export function learn(learned: Learned, calls: Observed[], timetables: Timetable[]): void {
  for (const call of calls) {
    const plan = call.basis === 'prediction' ? null : planOf(call.run, timetables);
    const place = plan?.pattern.sequences.indexOf(call.stopSequence) ?? -1;
    if (!plan || place < 0) continue;

    learnCall(learned, plan, place, call);
    call.run.leftPlace = place;
    call.run.leftAt = call.departedAt ?? undefined;
  }
}
