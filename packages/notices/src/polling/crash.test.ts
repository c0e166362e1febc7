import { expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/config';
import { sql } from '@mannerly/db';
import { createFetcher } from '@mannerly/fetcher';
import { brokenReaderPromises } from '@mannerly/simweb';
import { passTime } from '@mannerly/sources';
import { BODY, useReader } from '../../test/reader.ts';
import { noticeWork } from '../index.ts';

const reader = useReader();

/** Runs a worker whose database goes silent for good after so many statements, as it does for one that is killed. */
async function dieAfter(statements) {
  const { sim } = reader;
  const step = () => {
    if (--statements < 0) throw new Error('killed');
  };
  const counted = (db) => ({ query: async (statement) => (step(), db.query(statement)) });
  const db = {
    ...sim.db,
    ...counted(sim.db),
    transaction: (work) => sim.db.transaction((tx) => work(counted(tx)).finally(step)),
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

  return statements < 0;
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
    await reader.minutes(1.1);
  }

  expect(step).toBeGreaterThan(15);
  expect((await reader.pushes()).toSorted((a, b) => a.localeCompare(b))).toEqual(
    expected.toSorted((a, b) => a.localeCompare(b)),
  );
  expect(brokenReaderPromises(reader.board, { repeats: 2 * step })).toEqual([]);
});
