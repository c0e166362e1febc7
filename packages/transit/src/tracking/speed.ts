import type { Fix } from './run.ts';

const GPS_ERROR = 12;
const SPREAD = 0.28;

/** Candidate speeds, as multiples of the usual one, with their prior weights. The tails allow for traffic. */
const CANDIDATES = Array.from({ length: 33 }, (_, step) => {
  const log = (step - 20) * 0.07;

  return { factor: Math.exp(log), prior: bell(log / SPREAD) + 0.003 };
});

function bell(deviations: number): number {
  return Math.exp(-(deviations ** 2) / 2);
}

/** Near 1 when `metres` is safely above zero, given the error of a position. */
function atLeastZero(metres: number): number {
  return 1 / (1 + Math.exp((-1.7 * metres) / GPS_ERROR));
}

/** The metres that a vehicle at this speed would have driven beyond the second fix. */
function spare(speed: number, from: Fix, to: Fix): number {
  return speed * (to[0] - from[0]) - (to[1] - from[1]);
}

export interface Stretch {
  from: Fix;
  to: Fix;
  /** The fix before `from`, and whether the vehicle drove from there without passing a stop. */
  before?: { fix: Fix; nonstop: boolean } | undefined;
}

/**
 * The likely driving speed on a stretch that includes a stop. The average over the stretch is too low,
 * because part of its time was spent at the stop. So this weighs each candidate by the vehicle's usual
 * speed, by how it was driving just before, and by whether it would have covered the ground in time.
 */
export function drivingSpeed(usual: number, { from, to, before }: Stretch): number {
  let total = 0;
  let pace = 0;

  for (const { factor, prior } of CANDIDATES) {
    const speed = usual * factor;
    let weight = prior * atLeastZero(spare(speed, from, to) + speed * 4);

    if (before?.nonstop) weight *= bell(spare(speed, before.fix, from) / (1.3 * GPS_ERROR)) + 0.002;
    else if (before) weight *= atLeastZero(spare(speed, before.fix, from) + speed * 2) + 0.002;

    total += weight;
    pace += weight / speed;
  }

  return total > 1e-12 ? total / pace : (to[1] - from[1]) / (to[0] - from[0]);
}
