import { SOURCE_KINDS } from '@mannerly/bots';
import { noticeWork } from '@mannerly/notices';
import { MINUTE, after, simulatedClock } from '@mannerly/platform';
import { startNoticeBoard } from '@mannerly/simweb';
import { type TestDatabase, simulation } from '@mannerly/testing';

/** Leaves the source `city` with a held change: a moment ago, all eight of its notices left its feed at once. */
export async function emptyNoticeBoard(database: TestDatabase): Promise<void> {
  const clock = simulatedClock(after(new Date(), -MINUTE));
  const board = await startNoticeBoard({ now: clock.now });
  const works = (platform: Parameters<typeof noticeWork>[0]) => ({ notices: noticeWork(platform) });
  const system = await simulation(database, { kinds: SOURCE_KINDS, works, clock });

  for (let line = 1; line <= 8; line++)
    board.publish({ headline: `Line ${line} is diverted`, lines: [`${line}`] });
  await system.apply({ notices: [{ id: 'city', operator: 'City', feed: board.feedUrl, current: true }] });
  await system.pass(MINUTE / 2);
  while (board.notices[0]) board.withdraw(board.notices[0]);
  await system.pass(MINUTE / 2);

  await Promise.all([system.close(), board.close()]);
}
