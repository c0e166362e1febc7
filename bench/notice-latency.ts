// Times a new entry from the poll that first sees it to a webhook, in real time: `npm run bench:notices [SOURCES]`
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTE } from '@mannerly/platform';
import { type NoticeBoard, startNoticeBoard, startWebhookReceiver } from '@mannerly/simweb';
import { TEST_CONTACT, blankDatabase, startCli, waitFor } from '@mannerly/testing';

const count = Number(process.argv[2] ?? 10);
const [database, receiver] = await Promise.all([blankDatabase(), startWebhookReceiver()]);
const boards = await Promise.all(Array.from({ length: count }, () => startNoticeBoard()));

const sources = {
  notices: boards.map(({ feedUrl }, index) => ({
    id: `board-${index}`,
    operator: `Operator ${index}`,
    feed: feedUrl,
    body: 'div.impediment-content',
  })),
  webhooks: [{ url: receiver.url, secret: receiver.secret, events: ['notice'] }],
};
writeFileSync(join(database.env.MANNERLY_DATA_DIR!, 'sources.yaml'), JSON.stringify(sources));

const polls = ({ log }: NoticeBoard) => log.filter(({ path, status }) => path === '/feed/' && status === 200);
const system = startCli(['start'], { ...database.env, MANNERLY_CONTACT: TEST_CONTACT, PORT: '0' });

try {
  await waitFor(() => boards.every((board) => polls(board).length > 0));
  for (const board of boards)
    board.publish({ headline: board.host, lines: ['M1'], body: '<p>Metro nie kursuje.</p>' });

  // Read off as they arrive, so each figure is up to one check (25 ms) too high.
  const arrivals = new Map<unknown, number>();
  await waitFor(() => {
    for (const { data } of receiver.received)
      if (!arrivals.has(data.headline)) arrivals.set(data.headline, Date.now());

    return arrivals.size === count;
  }, 2 * MINUTE);

  const times = boards
    .map((board) => arrivals.get(board.host)! - polls(board)[1]!.at)
    .sort((one, other) => one - other);
  const kind = database.env.DATABASE_URL ? 'Postgres' : 'embedded';

  console.log(
    JSON.stringify({ database: kind, sources: count, medianMs: times[count >> 1], slowestMs: times.at(-1) }),
  );
} finally {
  system.child.kill();
  await system.exited;
  await Promise.all([receiver, database, ...boards].map((part) => part.close()));
}
