import { isoDate, isoInstant } from '../schedule/service-day.ts';
import type { Arrival } from './arrival-record.ts';
import type { Observed } from './observe.ts';
import { BASES, type Call, journeyOf } from './run.ts';

/** The times by which a call is judged: its arrival, or its departure if the trip starts there. */
export function judgedTimes(call: Call): { scheduled: number | null; observed: number } {
  return call.arrivedAt === null || (call.isFirst && call.departedAt !== null)
    ? { scheduled: call.scheduledDeparture, observed: call.departedAt! }
    : { scheduled: call.scheduledArrival, observed: call.arrivedAt };
}

export function arrivalOf(call: Observed, source: string | null): Arrival {
  const { scheduled, observed } = judgedTimes(call);

  return {
    source,
    routeId: call.run.routeId,
    tripId: call.run.tripId,
    serviceDate: isoDate(call.run.day),
    stopId: call.stopId,
    stopSequence: call.stopSequence,
    scheduledAt: isoInstant(scheduled),
    arrivedAt: isoInstant(call.arrivedAt),
    departedAt: isoInstant(call.departedAt),
    delaySeconds: scheduled === null ? null : observed - scheduled,
    basis: call.basis,
  };
}

export function callKey({ run, stopSequence }: Pick<Observed, 'run' | 'stopSequence'>): string {
  return `${stopSequence}|${journeyOf(run)}`;
}

/** Keeps one record of each call: the first of those with the strongest basis. */
export function strongest(calls: Observed[], kept = new Map<string, Observed>()): Map<string, Observed> {
  for (const call of calls) {
    const key = callKey(call);
    const other = kept.get(key);
    if (!other || BASES.indexOf(call.basis) > BASES.indexOf(other.basis)) kept.set(key, call);
  }

  return kept;
}
