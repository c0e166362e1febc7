import { expect, test } from '@jest/globals';
import { streetTimes } from '@mannerly/simweb';
import { at, byJourney, comingCall, liveTrip, streetTimetable } from '../../test/street-service.ts';
import { brokenRules, decode } from '../../test/validator.ts';
import { serviceAlerts } from './alerts.ts';
import { nextEdition } from './editions.ts';
import { tripUpdates, vehiclePositions } from './trips.ts';

const NOW = at('08:01');
const street = await streetTimetable({
  'trips.txt': 'R7,daily,often,0,\nR7,daily,exact,0,\nR7,daily,twice,0,\n',
  'stop_times.txt':
    streetTimes('often', '06:00') + streetTimes('exact', '06:00') + streetTimes('twice', '08:00', 'ABBC'),
  'frequencies.txt':
    'trip_id,start_time,end_time,headway_secs,exact_times\noften,06:00:00,26:00:00,600,0\nexact,06:00:00,26:00:00,600,1\n',
});

/** The entities as a reader gets them, once the feed has passed the validator. */
function published(entities) {
  const { bytes } = nextEdition(undefined, entities, NOW);
  expect(brokenRules(bytes, street, NOW)).toEqual([]);

  return decode(bytes).entity;
}

const updatesOf = (...trips) =>
  published(tripUpdates(byJourney(trips), street, NOW)).map(({ tripUpdate }) => tripUpdate);

test('the validator finds a broken rule', () => {
  const tripUpdate = { trip: { tripId: 'unknown', scheduleRelationship: 0 }, timestamp: NOW };

  expect(brokenRules(nextEdition(undefined, [{ id: 'a', tripUpdate }], NOW).bytes, street, NOW)).toEqual([
    'E003',
    'E041',
  ]);
});

test('a trip has its coming stops, with those that are skipped or unknown marked', () => {
  const change = ([b, c, , e]) => [b, { ...c, skipped: true }, e];
  const [{ trip, vehicle, stopTimeUpdate }] = updatesOf(
    liveTrip(street, 'out', { delay: 120, nextPlace: 1, change }),
  );

  expect([trip, vehicle]).toMatchObject([
    { tripId: 'out', startDate: '20270301', directionId: 0 },
    { id: 'bus of out' },
  ]);
  expect(stopTimeUpdate[0]).toMatchObject({ stopId: 'B', arrival: { time: at('08:03'), uncertainty: 60 } });
  expect(stopTimeUpdate.map((each) => each.scheduleRelationship)).toEqual([
    'SCHEDULED',
    'SKIPPED',
    'NO_DATA',
    'SCHEDULED',
    'NO_DATA',
  ]);
});

test('every kind of trip is named as the reference asks, and a stale one is left out', () => {
  const calls = () => ['C', 'unknown', 'D'].map((stopId, place) => comingCall(place, stopId, NOW));
  const updates = updatesOf(
    liveTrip(street, 'out', { change: () => [] }),
    liveTrip(street, 'back', { cancelled: true }),
    liveTrip(street, 'twice'),
    liveTrip(street, 'often', { instance: 25 * 3600 + 65 }),
    liveTrip(street, 'exact', { instance: 8 * 3600 }),
    liveTrip(street, 'out', { tripId: 'extra', plan: null, calls }),
    liveTrip(street, 'out', { tripId: 'lost', routeId: 'unknown', plan: null, calls }),
  );

  expect(updates.map(({ trip }) => [trip.tripId, trip.scheduleRelationship, trip.startTime])).toEqual([
    ['back', 'CANCELED', undefined],
    ['twice', 'SCHEDULED', undefined],
    ['often', 'UNSCHEDULED', '25:01:05'],
    ['exact', 'SCHEDULED', '08:00:00'],
    ['extra', 'ADDED', undefined],
  ]);
});

test('a vehicle is given once, with the trip that it is on', () => {
  const bus = { id: 'bus of out', routeId: 'R7', tripId: 'out', lat: 1, lon: 1, bearing: -90, at: NOW };
  const vehicles = [bus, { ...bus, at: NOW - 9, lat: 2 }, { ...bus, id: 'spare', tripId: null }];

  expect(
    published(vehiclePositions(vehicles, byJourney([liveTrip(street, 'out')]), street, NOW)),
  ).toMatchObject([
    { vehicle: { trip: { tripId: 'out' }, position: { latitude: 1, bearing: 270 } } },
    { id: 'spare', vehicle: { trip: { routeId: 'R7' } } },
  ]);
});

const notice = (more) => ({
  id: 'n',
  headline: 'Objazd',
  html: '<p><s>Do południa.</s> Cały dzień.</p>',
  url: 'https://city.example/1',
  operator: 'City',
  licence: { name: 'CC0' },
  affects: [{}],
  periods: [],
  translations: [],
  ...more,
});

test.each([
  [{}, { agencyId: 'city' }],
  [{ mode: 'bus' }, { routeType: 3 }],
  [
    { line: '7', direction: 0, stop: 'B' },
    { routeId: 'R7', directionId: 0, stopId: 'B' },
  ],
  [{ line: '7', trip: 'out' }, { trip: { tripId: 'out' } }],
  [{ line: '7', trip: 'often' }, { routeId: 'R7' }],
  [{ stop: 'B' }, { stopId: 'B' }],
  [{ line: 'M1' }, undefined],
  [{ mode: 'tram', stop: 'B' }, undefined],
])('a notice about %j informs %j', (selector, informed) => {
  const entities = published(serviceAlerts([notice({ affects: [selector] })], street));

  expect(entities.map(({ alert }) => alert.informedEntity)).toEqual(informed ? [[informed]] : []);
});

test('an alert has the words that still stand, its dates, its link and its credit', () => {
  const translations = [{ language: 'en', title: 'Detour', text: 'All day.' }];
  const periods = [{ start: new Date(NOW * 1000).toISOString(), end: null }];

  expect(published(serviceAlerts([notice({ translations, periods })], street))[0].alert).toMatchObject({
    activePeriod: [{ start: NOW }],
    url: { translation: [{ text: 'https://city.example/1' }] },
    headerText: { translation: [{ text: 'Objazd' }, { language: 'en', text: 'Detour' }] },
    descriptionText: {
      translation: [{ text: 'Cały dzień.\n\nCity · CC0' }, { text: 'All day.\n\nCity · CC0' }],
    },
  });
});

test('the header’s time moves on with each change (E017, E018), and else twice a minute (W007, W008)', () => {
  const first = nextEdition(undefined, [], NOW);

  expect(nextEdition(first, [], NOW + 29)).toBe(first);
  expect(nextEdition(first, [], NOW + 30).at).toBe(NOW + 30);
  expect(nextEdition(first, serviceAlerts([notice()], street), NOW).at).toBe(NOW + 1);
});
