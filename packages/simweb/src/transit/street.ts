import { METRES_PER_DEGREE } from './motion.ts';

/** A spot so many metres east and north of the street's first stop. It lies near the equator, where degrees are square. */
export function streetSpot(east: number, north = 0): { latitude: number; longitude: number } {
  return { latitude: 1 + north / METRES_PER_DEGREE, longitude: 1 + east / METRES_PER_DEGREE };
}

/** Rows of stop_times.txt for a trip that leaves at `start`, such as `08:00`, and takes a minute from stop to stop. */
export function streetTimes(tripId: string, start: string, stops = 'ABCDEF'): string {
  const [hour = 0, minute = 0] = start.split(':').map(Number);

  return stops
    .split('')
    .map((stop, at) => {
      const time = `${hour + Math.floor((minute + at) / 60)}:${String((minute + at) % 60).padStart(2, '0')}:00`;

      return `${tripId},${time},${time},${stop},${at + 1}\n`;
    })
    .join('');
}

/**
 * The files of a schedule small enough to reason about: stops A to F, 500 m apart on a straight street, and
 * the trips `out` at 08:00 and `back` at 08:10, Warsaw time. `more` gives rows to add to a file.
 */
export function streetSchedule(more: Record<string, string> = {}): Record<string, string> {
  const stops = 'ABCDEF'
    .split('')
    .map((stop, at) => `${stop},Stop ${stop},${Object.values(streetSpot(500 * at)).join()}\n`);

  const files: Record<string, string> = {
    'agency.txt': 'agency_id,agency_name,agency_timezone\ncity,City Buses,Europe/Warsaw\n',
    'routes.txt': 'route_id,agency_id,route_short_name,route_type\nR7,city,7,3\n',
    'stops.txt': `stop_id,stop_name,stop_lat,stop_lon\n${stops.join('')}`,
    'calendar.txt':
      'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n' +
      'daily,1,1,1,1,1,1,1,20270101,20271231\n',
    'trips.txt': 'route_id,service_id,trip_id,direction_id,shape_id\nR7,daily,out,0,\nR7,daily,back,1,\n',
    'stop_times.txt':
      'trip_id,arrival_time,departure_time,stop_id,stop_sequence\n' +
      streetTimes('out', '08:00') +
      streetTimes('back', '08:10', 'FEDCBA'),
  };

  for (const [file, rows] of Object.entries(more)) files[file] = (files[file] ?? '') + rows;

  return files;
}
