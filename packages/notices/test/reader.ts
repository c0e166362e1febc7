import { afterAll, afterEach, beforeAll, beforeEach } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { startNoticeBoard } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';
import { findNotices, noticeKind, noticeWork } from '../src/index.ts';

export const BODY = 'div.impediment-content';

/** For each test of a file: the real reader on a simulated clock, an empty database and an empty notice board. */
export function useReader() {
  const boards = [];

  const reader = {
    database: null,
    sim: null,
    board: null,

    async newBoard(options = {}) {
      boards.push((reader.board = await startNoticeBoard({ now: () => reader.sim.clock.now(), ...options })));

      return reader.board;
    },

    /** Makes this the one source, and lets it be read if it is due. */
    follow: async (entry) => {
      await reader.sim.apply({ notices: [{ id: 'city', operator: 'City Transit', ...entry }] });
      await reader.sim.pass(0);
    },

    minutes: (count = 1) => reader.sim.pass(count * MINUTE),

    notices: (filter = {}) =>
      findNotices(
        reader.sim.db,
        { admin: true, ...filter },
        { limit: 500, oldestFirst: true },
        reader.sim.clock.now(),
      ),

    /** Each notice's status by its headline. */
    statuses: async () =>
      Object.fromEntries((await reader.notices()).map(({ headline, status }) => [headline, status])),

    events: (type = 'notice') =>
      reader.sim.db.query(sql`SELECT * FROM events WHERE type = ${type} ORDER BY serial`),
    /** What phones get. */
    pushes: async () =>
      (await reader.events())
        .filter(({ silent }) => !silent)
        .map(({ action, data }) => `${action} ${data.headline}`),
    feed: async () => (await reader.sim.db.query(sql`SELECT * FROM feeds WHERE active`))[0],
    visits: (path) =>
      reader.board.log.filter((request) => request.method === 'GET' && request.path.startsWith(path)).length,
  };

  beforeAll(async () => (reader.database = await testDatabase()));
  afterAll(() => reader.database.close());

  beforeEach(async () => {
    await reader.database.reset();
    reader.sim = await simulation(reader.database, {
      kinds: [noticeKind],
      works: (platform) => ({ notices: noticeWork(platform) }),
    });
    await reader.newBoard();
  });

  afterEach(async () => {
    await Promise.all(boards.splice(0).map((board) => board.close()));
    await reader.sim.close();
  });

  return reader;
}
