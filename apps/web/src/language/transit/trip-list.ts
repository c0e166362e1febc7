import type { Disruption } from '@mannerly/transit';

type Facts = Disruption['facts'];

/** Ends a sentence with the cancelled trips, if they are known. Their times are the operator's. */
export function tripList(
  { trips = [], timeZone }: Facts,
  locale: string,
  describe: (time: string, trip: NonNullable<Facts['trips']>[number]) => string,
): string {
  const described = trips
    .toSorted((a, b) => a.departsAt.localeCompare(b.departsAt))
    .map((trip) =>
      describe(new Date(trip.departsAt).toLocaleTimeString(locale, { timeStyle: 'short', timeZone }), trip),
    );

  return described.length > 0 ? `: ${described.join('; ')}` : '';
}
