// Each vehicle carries one prediction at a time, ours beside the operator's, which is scored when it comes true or not.
import type { Timetable } from '../schedule/timetable.ts';
import { type Announced, isCurrent } from '../tracking/announced.ts';
import { judgedTimes } from '../tracking/arrival.ts';
import type { Observation } from '../tracking/observe.ts';
import { type Run, planOf } from '../tracking/run.ts';
import { leanEarly, rangeAround } from './lean.ts';
import type { Learned } from './learn.ts';
import { outlookOf } from './legs.ts';
import { likelyTimes, whereaboutsOf } from './likely-times.ts';
import { operatorTimes } from './operator-times.ts';
import { WINDOWS, addToTally } from './scores.ts';

const RANGE_HOLDS = 0.8;
/** In seconds, between a call and the next trial. */
const LONGEST_PAUSE = 90;
const SPREAD = { step: 0.02, least: 0.3, most: 3 };

function scoreTrial(learned: Learned, trial: NonNullable<Run['trial']>, cameAt: number): void {
  const [, madeAt, likelyAt, theirs] = trial;
  const expectedAt = leanEarly(likelyAt, madeAt);
  const { earliest, latest } = rangeAround(likelyAt, madeAt, learned.spread);
  const { ours, compared } = learned.scoreboard;
  if (!addToTally(ours, { madeAt, expectedAt, cameAt })) return;

  const held = Number(cameAt >= earliest && cameAt <= latest);
  const spread = learned.spread * Math.exp(SPREAD.step * (RANGE_HOLDS - held));
  learned.spread = Math.min(SPREAD.most, Math.max(SPREAD.least, spread));
  if (theirs === null) return;

  addToTally(compared.ours, { madeAt, expectedAt, cameAt });
  addToTally(compared.operator, { madeAt, expectedAt: theirs, cameAt });
}

function newTrial(run: Run, roads: Learned, { timetables, announced, now }: Moment): Run['trial'] {
  const plan = planOf(run, timetables);
  const from = plan && whereaboutsOf(run, plan);
  if (!plan || !from) return undefined;

  // The clock picks how far ahead to look, which spreads the trials evenly over the windows.
  const ahead = (now * 397) % WINDOWS.at(-1)!.madeWithin;
  const coming = likelyTimes(plan, from, {
    outlook: outlookOf(plan, roads, now),
    now,
    pace: run.pace,
  }).filter((each) => each.arrivesAt > now);
  const { place, arrivesAt } = coming.findLast((each) => each.arrivesAt <= now + ahead) ?? coming[0] ?? {};
  if (place === undefined || arrivesAt === undefined) return undefined;

  const forecast = announced.sameJourney(run)?.forecast;
  const theirs = isCurrent(forecast, now) ? operatorTimes(plan, forecast) : [];

  return [
    plan.pattern.sequences[place]!,
    now,
    arrivesAt,
    theirs.find((each) => each.place === place)?.arrivesAt ?? null,
  ];
}

interface Moment {
  timetables: Timetable[];
  announced: Announced;
  now: number;
}

/** Scores the trials that these calls decide, and gives new ones to the vehicles that have none. */
export function runTrials(
  learned: Learned,
  { calls, vehicleRuns }: Pick<Observation, 'calls' | 'vehicleRuns'>,
  moment: Moment,
): void {
  for (const call of calls) {
    const { trial } = call.run;
    if (!trial || call.basis === 'prediction' || call.stopSequence < trial[0]) continue;

    if (call.stopSequence === trial[0]) scoreTrial(learned, trial, judgedTimes(call).observed);
    call.run.trial = undefined;
  }

  // Riders ask at any moment. One just after a call is the easiest, and would flatter us.
  for (const run of vehicleRuns)
    if (
      run?.underWay &&
      !run.finished &&
      !run.trial &&
      moment.now >= (run.leftAt ?? 0) + ((run.leftAt ?? 0) % LONGEST_PAUSE)
    )
      run.trial = newTrial(run, learned, moment);
}
