import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { DAY, after } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { sampleEvent, testDatabase } from '@mannerly/testing';
import { fanOut } from './storage/fan-out.ts';
import { pruneAlerts, readEvents, recordEvents } from './index.ts';

const now = new Date('2027-03-01T08:00:00Z');
let database, db;

beforeAll(async () => ({ db } = database = await testDatabase()));
beforeEach(() => database.reset());
afterAll(() => database.close());

const named = (...names) => names.map((name) => sampleEvent(now, { subject: name, data: { name } }));
const namesOf = (page) => page.events.map(({ data }) => data.name);

async function publish(names, at = now) {
  await recordEvents(db, named(...names), at);
  await fanOut(db, at);
}

test('pages follow a position or the id of an event', async () => {
  await publish(['a', 'b', 'c']);
  const first = await readEvents(db, { limit: 2 });

  expect(namesOf(first)).toEqual(['a', 'b']);
  expect(namesOf(await readEvents(db, { after: first.next, limit: 2 }))).toEqual(['c']);
  expect(namesOf(await readEvents(db, { after: first.events[0].id, limit: 2 }))).toEqual(['b', 'c']);
  expect(await readEvents(db, { after: 3, limit: 2 })).toEqual({ events: [], next: 3, missed: false });
});

test('a reader of one type moves past the events of the others', async () => {
  await publish(['a', 'b', 'c']);

  expect(await readEvents(db, { type: 'price-drop', limit: 2 })).toMatchObject({ events: [], next: 3 });
});

test('an event whose transaction is rolled back never appears', async () => {
  const failing = db.transaction(async (tx) => {
    await recordEvents(tx, named('lost'), now);
    throw new Error('the change was not stored');
  });
  await expect(failing).rejects.toThrow('not stored');
  await publish(['kept']);

  expect(namesOf(await readEvents(db, { limit: 10 }))).toEqual(['kept']);
});

test('an event that was written first but committed last is not skipped', async () => {
  let page;
  async function overtake() {
    await publish(['quick']);
    page = await readEvents(db, { limit: 10 });
  }

  if (db.embedded) {
    // It runs one transaction at a time, so the late commit is staged.
    await overtake();
    await recordEvents(db, named('slow'), now);
    await db.query(sql`UPDATE events SET serial = 0 WHERE subject = 'slow'`);
  } else {
    await db.transaction(async (tx) => {
      await recordEvents(tx, named('slow'), now);
      await overtake();
    });
  }
  await fanOut(db, now);

  expect(namesOf(page)).toEqual(['quick']);
  expect(namesOf(await readEvents(db, { after: page.next, limit: 10 }))).toEqual(['slow']);
});

test('a reader is told when events were dropped before it came back, and positions are never reused', async () => {
  await publish(['a', 'b', 'c']);
  await pruneAlerts(db, { eventDays: 30 }, after(now, 31 * DAY));
  await publish(['d'], after(now, 31 * DAY));

  expect(await readEvents(db, { after: 1, limit: 10 })).toMatchObject({ missed: true, next: 4 });
  expect(await readEvents(db, { after: 3, limit: 10 })).toMatchObject({ missed: false, next: 4 });
});

test('a cursor from another database is refused rather than answered with silence', async () => {
  await expect(readEvents(db, { after: 7, limit: 10 })).rejects.toThrow('past the last event');
});
