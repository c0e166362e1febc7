import type { Timetable } from './timetable.ts';

/** The busiest day of a week stands for the service, so that a weekend or a holiday changes nothing. */
function dailyTrips(timetable: Timetable, now: number): number {
  const first = Math.max(timetable.dayAt(now), timetable.schedule.startsOn);
  const tripsOn = (day: number) =>
    timetable.schedule.routes.reduce((sum, { id }) => sum + timetable.departures(id, day).length, 0);

  return Math.max(...Array.from({ length: 7 }, (_, ahead) => tripsOn(first + ahead)));
}

/** Says so if a new schedule runs under half the trips of the one in force. */
export function serviceLost(before: Timetable, next: Timetable, now: number) {
  const [had, trips] = [dailyTrips(before, now), dailyTrips(next, now)];
  if (trips >= had / 2) return null;

  return {
    reason: `The new schedule has ${trips} trips on the busiest day of its coming week, where the one in force has ${had}.`,
    observation: { trips },
  };
}
