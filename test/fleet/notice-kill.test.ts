import { expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { TEST_CONTACT, startCli, waitFor } from '@mannerly/testing';
import { BODY, useReader } from '../../packages/notices/test/reader.ts';

const reader = useReader();

/** Holds the real worker at a step, and answers with how to tell that it is there and how to clear the way. */
const STEPS = {
  'waiting for the feed': ({ board }) => hang(board, '/feed/'),
  'waiting for the entry’s page': ({ board }) => hang(board, '/notices/notice-1/'),
  'between storing the notice and its event': ({ sim }) => lockOutbox(sim.db),
};

function hang(board, path) {
  const before = board.log.length;
  board.fault(path, { hang: true });

  return {
    reached: () => board.log.slice(before).some((request) => request.path === path),
    release: board.heal,
  };
}

function lockOutbox(db) {
  let unlock;
  const held = db.transaction(async (tx) => {
    await tx.query(sql`LOCK TABLE events IN EXCLUSIVE MODE`);
    await new Promise((resolve) => (unlock = resolve));
  });
  const waiters = sql`SELECT FROM pg_locks WHERE NOT granted AND mode = 'RowExclusiveLock'
    AND pid IN (SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE '%INSERT INTO events%')`;

  return { reached: async () => (await db.query(waiters)).length > 0, release: () => (unlock(), held) };
}

test.each(Object.keys(STEPS))('a worker killed while %s loses no alert', async (step) => {
  const { sim, board, database } = reader;

  // The first read was ten minutes ago, so the real worker finds the feed due.
  sim.clock.advance(Date.now() - sim.clock.now().getTime() - 10 * MINUTE);
  await reader.follow({ feed: board.feedUrl, body: BODY });
  board.publish({ headline: 'Awaria', lines: ['M1'], body: '<p>Pełny tekst.</p>' });

  const { reached, release } = STEPS[step](reader);
  const apps = ['scheduler', 'notice-worker'].map((app) =>
    startCli(['run', app], { ...database.env, MANNERLY_CONTACT: TEST_CONTACT }),
  );

  try {
    await waitFor(reached);
  } finally {
    for (const { child } of apps) child.kill('SIGKILL');
    await Promise.all(apps.map(({ exited }) => exited));
    await release();
  }

  expect(await reader.notices()).toEqual([]);

  await sim.db.query(sql`UPDATE lanes SET lease_expires_at = now()`);
  await reader.minutes(14);

  expect(await reader.pushes()).toEqual(['new Awaria']);
  expect(await reader.notices()).toMatchObject([{ text: expect.stringContaining('Pełny tekst.') }]);
  expect(board.log.filter(({ path, status }) => path.startsWith('/notices/') && status)).toHaveLength(1);
});
