import { beforeEach } from '@jest/globals';
import { MINUTE, after } from '@mannerly/platform';
import { recordAlerts, reviewAlerts } from '../src/index.ts';
import { BODY } from './reader.ts';

/** For each test of a file: the reader follows its board as `city`, and `gtfs` is a source of the same operator. */
export function useAlerts(reader) {
  beforeEach(async () => {
    await reader.follow({ feed: reader.board.feedUrl, body: BODY });
    await reader.sim.db.prisma.source.create({
      data: {
        id: 'gtfs',
        kind: 'transit',
        name: 'City Transit',
        host: 'data.example',
        config: {},
        origin: 'api',
        createdAt: after(reader.sim.clock.now(), 1),
        licence: { name: 'CC0', url: null },
      },
    });
  });

  const feed = () => ({ feedId: 99, sourceId: 'gtfs', now: reader.sim.clock.now() });

  const snapshot = (alerts, firstRead = false, partial = false, deleted = []) =>
    reader.sim.db.transaction((tx) => recordAlerts(tx, { ...feed(), alerts, firstRead, partial, deleted }));

  /** Good reads that find no change, one a minute. */
  async function unchanged(minutes = 1, stepMs = MINUTE) {
    for (let minute = 0; minute < minutes; minute++) {
      reader.sim.clock.advance(stepMs);
      await reader.sim.db.transaction((tx) => reviewAlerts(tx, feed()));
    }
  }

  return {
    snapshot,
    unchanged,

    /** The feed says this for three minutes. */
    staysAt: async (alerts) => {
      await snapshot(alerts);
      await unchanged(3);
    },

    alert: ({ lines = ['M1'], ...more } = {}) => ({
      id: 'a1',
      url: `${reader.board.url}/notices/notice-1`,
      title: 'Awaria metra',
      text: 'Pociągi nie kursują.',
      affects: [...lines.map((line) => ({ line })), { stop: '7' }],
      lines,
      modes: ['metro'],
      periods: [],
      communicationPeriods: [],
      translations: [{ language: 'en', title: 'Metro fault', text: 'No trains.' }],
      ...more,
    }),
  };
}
