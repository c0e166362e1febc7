import { expect, test } from '@jest/globals';
import { noticeOf } from './to-notices.ts';

const routes = [
  { id: '4', name: '119', type: 3, agencyId: 'city' },
  { id: 't', name: '7', type: 0, agencyId: 'city' },
  { id: 'x', name: 'X1', type: 702, agencyId: 'coach' },
];

function affectedBy(selector, running = routes) {
  const none = { agencyId: null, routeType: null, routeId: null, tripId: null, stopId: null };
  const timetable = {
    routes: new Map(running.map((route) => [route.id, route])),
    trips: new Map([['trip', { id: 'trip', route: 1, direction: 1 }]]),
    schedule: { routes: running },
  };
  const alert = {
    id: 'a',
    header: [],
    description: [],
    url: [],
    periods: [],
    informs: [{ ...none, ...selector }],
  };

  return noticeOf(alert, [timetable], undefined).affects;
}

test.each([
  [{ routeId: '4' }, [{ line: '119' }]],
  [{ routeId: '4', agencyId: 'city', stopId: 's' }, [{ line: '119', stop: 's' }]],
  [{ tripId: 'trip' }, [{ line: '7', direction: 1, trip: 'trip' }]],
  [{ routeId: '4', direction: 0 }, [{ line: '119', direction: 0 }]],
  [{ stopId: 's' }, [{ stop: 's' }]],
  [{ routeType: 0 }, [{ mode: 'tram' }]],
  [{ routeType: 3, stopId: 's' }, [{ mode: 'bus', stop: 's' }]],
  [{ routeType: 702 }, [{ line: 'X1' }]],
  [{ routeType: 3, agencyId: 'city' }, [{ line: '119' }]],
  [{ agencyId: 'city' }, [{ line: '119' }, { line: '7' }]],
  [{ routeId: '7' }, []],
  [{ tripId: 'unknown', agencyId: 'city' }, []],
])('the selector %j affects %j', (selector, affects) => {
  expect(affectedBy(selector)).toEqual(affects);
});

test('a feed’s only agency is the whole network', () => {
  expect(affectedBy({ agencyId: 'city' }, routes.slice(0, 2))).toEqual([{}]);
});
