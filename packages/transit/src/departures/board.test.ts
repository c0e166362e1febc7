import { expect, test } from '@jest/globals';
import { streetSchedule, streetTimes } from '@mannerly/simweb';
import { MONDAY, at, byJourney, comingCall, liveTrip, streetTimetable } from '../../test/street-service.ts';
import { nextDepartures } from './board.ts';

const street = await streetTimetable({
  'trips.txt': 'R7,daily,night,0,\n',
  'stop_times.txt': streetTimes('night', '24:30'),
});

const board = (timetable, stopId, time, trips = [], limit = 2) =>
  nextDepartures(byJourney(trips), [timetable], { stopId, now: at(time), limit });
const brief = (departures) => departures.map(({ tripId, status, at: time }) => [tripId, status, time]);

test('with no live data the timetable stands, and a trip with no headsign is named by its last stop', () => {
  expect(board(street, 'C', '07:00')).toMatchObject([
    { tripId: 'out', status: 'scheduled', at: at('08:02'), headsign: 'Stop F', prediction: null },
    { tripId: 'back', status: 'scheduled', at: at('08:13'), headsign: 'Stop A' },
  ]);
});

test('nothing departs from a trip’s last stop, and the board goes on into the next days', () => {
  expect(board(street, 'F', '09:00').map((each) => [each.tripId, each.day])).toEqual([
    ['back', MONDAY + 1],
    ['back', MONDAY + 2],
  ]);
});

test('after midnight, the day before’s last trips are still to come', () => {
  expect(board(street, 'B', '00:10')[0]).toMatchObject({ tripId: 'night', day: MONDAY - 1, at: at('00:31') });
});

test('a late trip stays past its scheduled time, in the place of its prediction', () => {
  const departures = board(street, 'C', '08:05', [liveTrip(street, 'out', { delay: 900 })]);

  expect(brief(departures)).toEqual([
    ['back', 'scheduled', at('08:13')],
    ['out', 'predicted', at('08:17')],
  ]);
  expect(departures[1]).toMatchObject({
    scheduledAt: at('08:02'),
    prediction: { earliest: at('08:17') - 30 },
  });
});

test.each([
  ['has left early', { nextPlace: 3 }, undefined],
  ['was deleted', { deleted: true }, undefined],
  ['was cancelled', { cancelled: true }, 'cancelled'],
  ['skips the stop', { change: (calls) => calls.map((call) => ({ ...call, skipped: true })) }, 'skipped'],
  ['has only stale data', { delay: 600, change: () => [] }, 'scheduled'],
])('a trip that %s', (_, state, status) => {
  const departures = board(street, 'C', '08:00', [liveTrip(street, 'out', state)]);

  expect(brief(departures.filter(({ tripId }) => tripId === 'out'))).toEqual(
    status ? [['out', status, at('08:02')]] : [],
  );
});

test('a trip that the operator adds has a prediction and no scheduled time', () => {
  const calls = () => [comingCall(-1, 'C', at('07:30')), comingCall(-1, 'D', at('07:31'))];
  const extra = liveTrip(street, 'out', { tripId: 'extra', plan: null, calls });

  expect(board(street, 'C', '07:00', [extra])[0]).toMatchObject({
    tripId: 'extra',
    status: 'predicted',
    scheduledAt: null,
    headsign: 'Stop D',
  });
});

test('a station has its platforms’ departures', async () => {
  const stops = 'stop_id,stop_name,parent_station\nS,Station,\nA,A,\nB,B,S\nC,C,S\nD,D,\nE,E,\nF,F,\n';
  const timetable = await streetTimetable({}, { 'stops.txt': stops });

  expect(board(timetable, 'S', '07:00', [], 4).map(({ stopId }) => stopId)).toEqual(['B', 'C', 'C', 'B']);
});

test('a stop’s own headsign is shown, and a stop where nobody may board is not', async () => {
  const times = streetSchedule()
    ['stop_times.txt'].replace('stop_sequence', 'stop_sequence,stop_headsign,pickup_type')
    .replace('C,3', 'C,3,Ring,0')
    .replace('C,4', 'C,4,,1');
  const timetable = await streetTimetable({}, { 'stop_times.txt': times });

  expect(board(timetable, 'C', '07:00').map(({ headsign }) => headsign)).toEqual(['Ring', 'Ring']);
  expect(board(timetable, 'D', '07:00').map(({ headsign }) => headsign)).toEqual(['Stop F', 'Stop A']);
});

test.each([
  [1, null, '09:10'],
  [0, 600, '09:08'],
])('a live journey of a frequency with exact_times %d is not shown twice', async (exact, headway, start) => {
  const frequencies = `trip_id,start_time,end_time,headway_secs,exact_times\nout,09:00:00,10:00:00,600,${exact}\n`;
  const timetable = await streetTimetable({ 'frequencies.txt': frequencies });
  const live = liveTrip(timetable, 'out', { instance: at(start) - at('00:00'), delay: 60 });

  expect(board(timetable, 'C', '09:09', [live])).toMatchObject([
    { status: 'predicted', at: at(start) + 180, headway },
    { status: 'scheduled', at: at('09:22'), headway },
  ]);
});
