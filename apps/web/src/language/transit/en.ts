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
    stops: 'Stop by stop',
    stop: 'Stop',
    onMap: 'On the map',
  },
};
