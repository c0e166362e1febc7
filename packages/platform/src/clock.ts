import { setTimeout as delay } from 'node:timers/promises';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** Far enough to mean "never", and still gives a date that Postgres and JavaScript can hold. */
export const FOREVER = 100 * 365 * DAY;

/** The source of every due time. Leases and time-outs alone use real time. */
export interface Clock {
  now: () => Date;
  /** Ends early, without throwing, when the signal fires. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export interface SimulatedClock extends Clock {
  advance(ms: number): void;
}

export const systemClock: Clock = {
  now: () => new Date(),
  sleep: (ms, signal) => delay(ms, undefined, { signal }).catch(() => {}),
};

/** A clock that moves only when told to, or when someone sleeps on it. */
export function simulatedClock(start: Date | string): SimulatedClock {
  let time = new Date(start).getTime();

  return {
    now: () => new Date(time),
    advance(ms) {
      time += ms;
    },
    async sleep(ms) {
      time += ms;
    },
  };
}

export function after(time: Date, ms: number): Date {
  return new Date(time.getTime() + ms);
}

export function latest(first: Date, ...others: (Date | null | undefined)[]): Date {
  return others.reduce<Date>((last, time) => (time && time > last ? time : last), first);
}

/** The wait after this many failures in a row. */
export function doubled({ first, longest }: { first: number; longest: number }, failures: number): number {
  return Math.min(longest, first * 2 ** (failures - 1));
}
