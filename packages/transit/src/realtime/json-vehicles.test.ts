import { expect, test } from '@jest/globals';
import { decodeSnapshot } from './decode.ts';

const seconds = (time) => Date.parse(time) / 1000;
const decode = (json, options) => decodeSnapshot(Buffer.from(JSON.stringify(json)), options);
const row = (VehicleNumber, Time, more = {}) => ({
  Lines: '175',
  Brigade: '05',
  Lat: 52.2,
  Lon: 21,
  VehicleNumber,
  Time,
  ...more,
});

test("Warsaw's rows are read without settings, and broken ones are counted", () => {
  const snapshot = decode({
    result: [
      row('1', '2027-07-01 12:00:10'),
      row('1', '2027-07-01 11:00:00'),
      row('2', '2027-07-01 12:00:00'),
      row('stale', '2027-06-20 08:00:00'),
      row('future', '2031-01-01 00:00:00'),
      row('no such day', '2027-02-30 12:00:00'),
      row('no time', ''),
      row('no fix', '2027-07-01 12:00:00', { Lat: 0, Lon: 0 }),
      null,
    ],
  });

  expect(snapshot).toMatchObject({ at: seconds('2027-07-01T10:00:10Z'), unreadable: 5 });
  expect(snapshot.vehicles).toMatchObject([
    { vehicleId: '1', block: '05', trip: { routeId: '175', tripId: null }, at: snapshot.at, lat: 52.2 },
    { vehicleId: '2' },
    { vehicleId: 'stale' },
  ]);
});

test.each(['2027-10-31T00:30:00Z', '2027-10-31T01:30:00Z'])(
  'an hour that comes twice is told apart at %s',
  (time) => {
    expect(decode({ result: [row('1', '2027-10-31 02:30:00')] }, { now: seconds(time) + 5 }).at).toBe(
      seconds(time),
    );
  },
);

test.each([1_800_000_000, 1_800_000_000_000, '2027-01-15T09:00:00+01:00'])(
  'a mapping reads another shape, with the time %s',
  (seen) => {
    const json = { list: 'data.buses', vehicle: 'id', lat: 'at.y', lon: 'at.x', trip: 'run', time: 'seen' };
    const { vehicles } = decode(
      { data: { buses: [{ id: 7, at: { x: '21.5', y: 52 }, run: 'a', seen }] } },
      { json },
    );

    expect(vehicles).toMatchObject([
      { vehicleId: '7', lat: 52, lon: 21.5, trip: { tripId: 'a' }, at: 1_800_000_000 },
    ]);
  },
);

test('a byte order mark and line breaks change nothing', () => {
  const json = { result: [row('1', '2027-07-01 12:00:10')] };

  expect(decodeSnapshot(Buffer.from(`\uFEFF\r\n${JSON.stringify(json, null, 2)}`))).toEqual(decode(json));
});

test.each([
  ['{"result":"Błędna metoda"}', /in place of its vehicles: Błędna metoda/],
  ['{"buses":[]}', /no list of vehicles under "result"/],
  ['[{"id":1}]', /None of the feed’s rows/],
  ['{"result":[{"Lines"', /cut short/],
])('%s is refused with its cause', (text, message) => {
  expect(() => decodeSnapshot(Buffer.from(text))).toThrow(message);
});
