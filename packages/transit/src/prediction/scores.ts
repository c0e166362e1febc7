// The measure is that of Transit's ETA Accuracy Benchmark: the nearer the arrival, the less a prediction may be off.

/** In seconds: how long before the arrival a prediction was made, and how early or late the vehicle may then come. */
export const WINDOWS = [
  { madeWithin: 180, early: 30, late: 90 },
  { madeWithin: 360, early: 60, late: 150 },
  { madeWithin: 600, early: 60, late: 210 },
  { madeWithin: 900, early: 90, late: 270 },
];

/** Of each window, about this many of the latest predictions count. */
const REMEMBERED = 500;
/** With fewer predictions than this to compare, the operator's are served. */
const ENOUGH = 100;

/** For each window: the predictions, those that came true, and the sum of their errors. */
export type Tally = { count: number; right: number; errors: number }[];

export interface Scoreboard {
  ours: Tally;
  /** Both of the same calls, predicted at the same moments. */
  compared: { ours: Tally; operator: Tally };
}

export interface Score {
  /** The mean, over four lengths of notice, of the share of predictions that came true. */
  accuracy: number;
  meanErrorSeconds: number;
  /** How many recent predictions the figures rest on. */
  predictions: number;
}

export interface Scores {
  ours: Score | null;
  operator: Score | null;
  /** Whose times are served where both have some. */
  serving: 'ours' | 'operator';
}

export function newTally(): Tally {
  return WINDOWS.map(() => ({ count: 0, right: 0, errors: 0 }));
}

export function newScoreboard(): Scoreboard {
  return { ours: newTally(), compared: { ours: newTally(), operator: newTally() } };
}

/** False if the prediction was made too long before the arrival to count, or after it. */
export function addToTally(
  tally: Tally,
  { madeAt, expectedAt, cameAt }: { madeAt: number; expectedAt: number; cameAt: number },
  remembered = REMEMBERED,
): boolean {
  const group = WINDOWS.findIndex(({ madeWithin }) => cameAt - madeAt < madeWithin);
  if (group < 0 || cameAt < madeAt) return false;

  const { early, late } = WINDOWS[group]!;
  const { count, right, errors } = tally[group]!;
  const kept = 1 - 1 / remembered;
  const error = cameAt - expectedAt;

  tally[group] = {
    count: count * kept + 1,
    right: right * kept + Number(error >= -early && error <= late),
    errors: errors * kept + Math.abs(error),
  };

  return true;
}

export function scoreOf(tally: Tally): Score | null {
  const groups = tally.filter(({ count }) => count > 0);
  const sum = (of: (group: Tally[number]) => number) => groups.reduce((total, group) => total + of(group), 0);
  if (groups.length === 0) return null;

  return {
    accuracy: Math.round((1000 * sum(({ right, count }) => right / count)) / groups.length) / 1000,
    meanErrorSeconds: Math.round((10 * sum(({ errors }) => errors)) / sum(({ count }) => count)) / 10,
    predictions: Math.round(sum(({ count }) => count)),
  };
}

export function scoresOf({ ours: alone, compared }: Scoreboard): Scores {
  const operator = scoreOf(compared.operator);
  const ours = scoreOf(operator ? compared.ours : alone);
  if (!operator || !ours) return { ours, operator, serving: 'ours' };

  const lead = ours.accuracy - operator.accuracy || operator.meanErrorSeconds - ours.meanErrorSeconds;

  return { ours, operator, serving: operator.predictions >= ENOUGH && lead > 0 ? 'ours' : 'operator' };
}
