import type { Disruption } from '@mannerly/transit';
import { counter } from '../formats.ts';
import { tripList } from './trip-list.ts';

const count = counter('en');
const vehicles = (n: number) => count(n, { one: '# vehicle', other: '# vehicles' });

type Facts = Disruption['facts'];

export const transit = {
  disruptions: {
    stalled: {
      title: 'At a standstill',
      text: (f: Facts) => `${vehicles(f.count)} standing, for up to ${f.minutes} min near ${f.place}.`,
    },
    gap: {
      title: 'A long gap between vehicles',
      text: (f: Facts) =>
        `No vehicle${f.place ? ` towards ${f.place}` : ''} for ${f.minutes} min, where ${f.count} were scheduled.`,
    },
    late: {
      title: 'Running very late',
      text: (f: Facts) => `Delays of about ${f.minutes} min across ${vehicles(f.count)}.`,
    },
    cancelled: {
      title: 'Trips cancelled',
      text: (f: Facts) =>
        `${count(f.count, { one: '# trip is', other: '# trips are' })} marked as cancelled${tripList(f, 'en', (time, { from, towards }) => `${time} from ${from} towards ${towards}`)}.`,
    },
  },

  stops: {
    title: 'Stops',
    lead: 'Find your stop to see what leaves next.',
    search: 'Stop name',
    none: 'No stops found',
    nearMe: 'Near me',
    nearest: 'Nearest to you',
    private: 'Your position is used only on this device, and is sent nowhere.',
    noPosition: 'Your position is not available. Allow it in your browser’s settings, or search by name.',
    favourites: 'Favourites',
    favourite: 'Favourite',
    departures: 'Departures',
    noDepartures: 'Nothing is scheduled to leave here in the next week.',
    timetableEnded: 'Our timetable for this operator has run out, so we cannot tell what leaves here.',
    stale: (when: string) => `The last live data is from ${when}, so these are timetable times.`,
    status: {
      predicted: 'Live',
      scheduled: 'Timetable',
      cancelled: 'Cancelled',
      skipped: 'Does not stop here',
    },
    now: 'Now',
    likely: (from: string, to: string) => `likely ${from}–${to}`,
    every: (span: string) => `about every ${span}`,
    towards: (place: string) => `Towards ${place}`,
    vehicle: 'On its way',
    predictors: { ours: 'Our predictions', operator: 'The operator’s predictions' },
    score: (share: string, error: string) => `${share} came true lately, ${error} off on average`,
    served: 'shown here',
  },

  map: {
    title: 'Live map',
    vehicles,
    none: 'No vehicles are reporting a position now.',
    latest: 'Most delayed',
    operator: 'Operator',
    zoomIn: 'Zoom in',
    zoomOut: 'Zoom out',
    delays: {
      early: 'Early',
      onTime: 'On time',
      late: 'Over 5 min late',
      veryLate: 'Over 10 min late',
      unknown: 'Delay unknown',
    },
  },

  lines: {
    title: 'Lines',
    lead: 'How punctual each line has been in the last 24 hours.',
    line: (name: string) => `Line ${name}`,
    search: 'Line number or name',
    none: 'No lines found',
    noneText: 'Lines appear here once a timetable has been read.',
    unknown: 'Unknown',
    cancelled: 'Trips cancelled',
    neverSeen: 'Trips never seen',
    noCoverage: 'Trips with no live data',
    outOf: (part: string, whole: string) => `${part} of ${whole}`,
    unmeasured: 'Not measured yet',
    early: 'Early',
    onTime: 'On time',
    late: 'Late',
    onTimeMeans:
      'On time means at most 1 minute early or 5 minutes late. Only trips that we saw run are counted.',
    delay: 'Average delay',
    wait: 'Average wait',
    arrivals: 'Arrivals measured',
    punctuality: 'Punctuality',
    headway: 'Time between vehicles',
    meanHeadway: 'Average',
    longestHeadway: 'Longest',
    onMap: 'On the map',
  },
};
