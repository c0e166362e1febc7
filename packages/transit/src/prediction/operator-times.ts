import type { Forecast, Plan } from '../tracking/run.ts';
import type { Likely } from './likely-times.ts';

/** The times that a trip update gave, for the stops that it has not left behind. */
export function operatorTimes({ timing, startsAt }: Plan, { delays = [], next }: Forecast): Likely[] {
  const times: Likely[] = [];

  for (let at = 0; at < delays.length; at += 3) {
    const [first, arrivalDelay, departureDelay, until = timing.length / 2] = delays.slice(at, at + 4);
    if (typeof arrivalDelay !== 'number' || typeof departureDelay !== 'number') continue;

    for (let place = Math.max(first!, next); place < until!; place++) {
      const departsAt = (startsAt ?? 0) + timing[2 * place + 1]! + departureDelay;
      const arrivesAt = place === 0 ? departsAt : (startsAt ?? 0) + timing[2 * place]! + arrivalDelay;
      times.push({ place, arrivesAt, departsAt });
    }
  }

  return times;
}
