import { expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { createFetcher } from '@mannerly/fetcher';
import { brokenReaderPromises } from '@mannerly/simweb';
import { passTime } from '@mannerly/polling';
import { BODY, useReader } from '../../test/reader.ts';
import { noticeWork } from '../index.ts';

const reader = useReader();

/**
 * Runs a worker whose database goes silent for good after so many steps, as it does for one that is killed.
 * A request is left unanswered if the worker had not got through one whole commit since.
 */
async function dieAfter(steps, { statementsCount = true } = {}) {
  const { sim, board } = reader;
  let stored = board.log.length;
  const step = (counts = true) => {
    if (counts) steps -= 1;
    if (steps < 0) throw new Error('killed');
  };
  const counted = (db) => ({
    query: async (statement) => (step(statementsCount), db.query(statement)),
    prisma: new Proxy(db.prisma, { get: (models, name) => (step(statementsCount), models[name]) }),
  });
  const db = {
    ...sim.db,
    async query(statement) {
      const isCommit = statement.text.includes('fence_lease');
      step(statementsCount || isCommit);
      const rows = await sim.db.query(statement);
      if (isCommit) stored = board.log.length;

      return rows;
    },
    transaction: (work) =>
      sim.db
        .transaction((tx) => work(counted(tx)).finally(step))
        .then((result) => ((stored = board.log.length), result)),
  };

  const platform = {
    ...sim,
    db,
    log: sim.log.child({}, { level: 'silent' }),
    fetcher: createFetcher({ ...sim, db }),
  };
  await passTime(platform, { notices: noticeWork(platform) }, MINUTE).catch(() => {});
  platform.fetcher.close();
  await sim.db.query(
    sql`UPDATE lanes SET lease_expires_at = now() - interval '1 second' WHERE lease_token IS NOT NULL`,
  );

  const inFlight = board.log.slice(stored);
  expect(inFlight.length).toBeLessThan(2);
  for (const request of inFlight) request.status = null;

  return steps < 0;
}

test('a worker that dies at any step of a poll loses no alert and repeats none', async () => {
  const expected = [];
  let [step, died] = [0, true];
  await reader.follow({ feed: reader.board.feedUrl, body: BODY });

  for (; died; step++) {
    const [last] = reader.board.notices;
    if (last) reader.board.edit(last, { headline: `ZAKOŃCZONO: ${last.headline}` });
    reader.board.publish({ headline: `Awaria ${step}`, lines: ['M1'], body: `<p>Tekst ${step}</p>` });
    expected.push(`new Awaria ${step}`, ...(last ? [`ended ${last.headline}`] : []));

    died = await dieAfter(step);
    await reader.minutes(2.1);
  }

  expect(step).toBeGreaterThan(15);
  expect((await reader.pushes()).toSorted((a, b) => a.localeCompare(b))).toEqual(
    expected.toSorted((a, b) => a.localeCompare(b)),
  );
  expect(brokenReaderPromises(reader.board)).toEqual([]);
});

test('after a death at any commit, neither a page list nor a page that was answered is asked for again', async () => {
  const { board } = reader;
  let [step, died] = [0, true];
  await reader.follow({ page: board.listUrl, body: BODY });

  for (; died; step++) {
    for (const notice of board.notices.slice()) board.withdraw(notice);
    for (const line of ['M1', 'M2'])
      board.publish({ headline: `Awaria ${line} nr ${step}`, body: `<p>Tekst ${line} ${step}</p>` });

    died = await dieAfter(step, { statementsCount: false });
    await reader.minutes(3.1);
  }

  const announced = (await reader.pushes()).filter((push) => !push.startsWith('ended'));

  expect(step).toBeGreaterThan(6);
  expect(announced).toHaveLength(2 * step);
  expect((await reader.notices()).filter(({ text }) => !text.includes('Tekst'))).toEqual([]);
  expect(brokenReaderPromises(board)).toEqual([]);
  expect(await reader.sim.db.query(sql`SELECT FROM notice_visits`)).toEqual([]);
});

test('a poll that cannot be stored fails, and its list is read anew', async () => {
  const { board, sim } = reader;
  const quiet = { ...sim, log: sim.log.child({}, { level: 'silent' }) };
  await reader.follow({ feed: board.feedUrl, body: BODY });
  board.publish({ headline: 'Awaria', lines: ['M1'], body: '<p>Tekst</p>' });

  await sim.db.query(sql`ALTER TABLE notices ADD CONSTRAINT broken CHECK (false) NOT VALID`);
  await passTime(quiet, { notices: noticeWork(quiet) }, MINUTE);
  await sim.db.query(sql`ALTER TABLE notices DROP CONSTRAINT broken`);
  expect(await reader.feed()).toMatchObject({ failures: 1, followUp: null });

  await reader.minutes(1);
  expect(await reader.pushes()).toEqual(['new Awaria']);
});
