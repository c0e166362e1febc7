import { MINUTE, repeat } from '@mannerly/platform';
import { noticeKind, noticeWork } from '@mannerly/notices';
import { type BoardNotice, type NoticeBoard, startNoticeBoard } from '@mannerly/simweb';
import type { DemoPart } from './part.ts';

/** Long enough for a notice that has left its list to end. */
const STEP_MS = 4 * MINUTE;

const SORRY = '<p>We are sorry for the trouble.</p>';

const CITY = [
  ['1', 'Line 1 is diverted around a burst water main', 'Buses leave out Foundry Lane in both directions.'],
  ['3', 'Delays on line 3 after a collision', 'Buses are running up to 15 minutes late towards the centre.'],
  [
    '4',
    'Line 4 turns back early',
    'A fallen tree blocks the road, so buses do not serve the last two stops.',
  ],
] as const;

const RAIL = [
  ['R1', 'Trains on line R1 are delayed', 'A signal fault is holding trains for up to 20 minutes.'],
  [
    'R2',
    'Replacement buses on line R2',
    'Buses run between Millbrook and Eastgate while the track is repaired.',
  ],
] as const;

/** Each step starts one incident, and ends the oldest before it would come round again. */
function storyOn(
  board: NoticeBoard,
  incidents: typeof CITY | typeof RAIL,
  now: () => Date,
  end: (notice: BoardNotice) => void,
) {
  const open: BoardNotice[] = [];
  let step = 0;

  return () => {
    const [line, trouble, text] = incidents[step++ % incidents.length]!;
    // The same words again would be no news.
    const headline = `${trouble} (since ${now().toTimeString().slice(0, 5)})`;

    if (open.length === incidents.length - 1) end(open.shift()!);
    open.push(board.publish({ headline, lines: [line], body: `<p>${text}</p>${SORRY}` }));
    board.notices.splice(20);
  };
}

export const notices: DemoPart = async (stage) => {
  const past = stage.past(3 * STEP_MS - 8000, (platform) => ({ notices: noticeWork(platform) }));
  let clock: { now(): Date } = past.clock;

  const options = { now: () => clock.now(), language: 'en', mostLogLines: 1000 } as const;
  const city = await startNoticeBoard(options);
  const rail = await startNoticeBoard({ ...options, operator: 'Regional Rail' });

  rail.publish({ headline: 'The lift at Eastgate is closed', body: `<p>Please use the ramp.</p>${SORRY}` });

  const stories = [
    storyOn(city, CITY, options.now, (notice) =>
      city.edit(notice, {
        headline: `RESOLVED: ${notice.headline}`,
        body: `<p>Normal service has resumed.</p><s>${notice.body.replace(SORRY, '')}</s>${SORRY}`,
      }),
    ),
    storyOn(rail, RAIL, options.now, (notice) => rail.withdraw(notice)),
  ];
  const step = async () => stories.forEach((story) => story());

  const body = 'div.impediment-content';
  await past.add(noticeKind, {
    id: 'city-notices',
    operator: 'City Transit (simulated)',
    feed: city.feedUrl,
    body,
  });
  await past.add(noticeKind, {
    id: 'rail-notices',
    operator: 'Regional Rail (simulated)',
    page: rail.listUrl,
    body,
  });

  // Three steps of history. The fourth, which ends one notice and brings another, is read a few seconds after the start.
  for (const wait of [STEP_MS - MINUTE, STEP_MS, STEP_MS]) {
    await step();
    await past.pass(wait);
  }
  clock = stage.platform.clock;
  const telling = repeat(STEP_MS, step, () => {});

  return () => Promise.all([telling.stop(), city.close(), rail.close()]);
};
