import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { type Notice, findNotices, inspectList, noticeKind, noticeWork } from '@mannerly/notices';
import { brokenReaderPromises, startNoticeBoard } from '@mannerly/simweb';
import { simulation, testDatabase } from '@mannerly/testing';
import { load } from 'cheerio';
import { type Figure, share } from './figure.ts';

interface Archived {
  title: string;
  body: string;
}

interface PeerItem {
  title?: string;
  link?: string;
  isoDate?: string;
}

/** Model-labelled: places in history.json where only the text says that the trouble is over. */
const ENDED_BY_TEXT = new Set([0, 9, 16, 29, 38, 64, 71]);

const letters = (text: string) => text.replace(/\s|~~/g, '');

/** The archive keeps no feed titles, so the simulated feed lists the metro lines that a notice names. */
function metroLines({ title, body }: Archived): string[] {
  const named = (text: string) => [...new Set(text.match(/\bM[12]\b/g))];

  return named(title).length > 0 ? named(title) : named(body);
}

async function publishAll(history: Archived[], rules: object) {
  const database = await testDatabase();
  const sim = await simulation(database, {
    kinds: [noticeKind],
    works: (platform) => ({ notices: noticeWork(platform) }),
  });
  const board = await startNoticeBoard({ now: () => sim.clock.now() });

  try {
    await sim.apply({
      notices: [
        { id: 'wtp', operator: 'WTP', feed: board.feedUrl, body: 'div.impediment-content', ...rules },
      ],
    });
    await sim.pass(0);

    for (const [index, notice] of history.entries()) {
      const { title: headline, body } = notice;
      board.publish({
        slug: String(index),
        headline,
        body,
        lines: metroLines(notice),
      });
      if (index % 3 === 2) await sim.pass(MINUTE);
    }
    await sim.pass(MINUTE);

    const stored = await findNotices(sim.db, {}, { limit: 1000 }, sim.clock.now());
    const events = await sim.db.query<{ subject: string; push: { title: string; body: string } }>(
      sql`SELECT subject, push FROM events`,
    );

    return { stored, events, broken: brokenReaderPromises(board) };
  } finally {
    await Promise.all([board.close(), sim.close()]);
    await database.close();
  }
}

async function warsaw(folder: string, name: string, rules: object): Promise<Figure[]> {
  const history = JSON.parse(readFileSync(join(folder, 'wtp/history.json'), 'utf8')) as Archived[];
  const { stored, events, broken } = await publishAll(history, rules);

  function check(
    what: string,
    isRight: (notice: Notice, original: Archived, index: number) => boolean,
  ): Figure {
    const results = history.map((original, index) => {
      const notice = stored.find(({ url }) => url?.endsWith(`/${index}/`));

      return notice !== undefined && isRight(notice, original, index);
    });

    return share(`Warsaw, ${name}: ${what}`, results);
  }

  function textOf(html: string, without = 'iframe') {
    const $ = load(html);
    $(without).remove();

    return letters($.text());
  }

  const pushesOf = ({ id }: Notice) => events.filter(({ subject }) => subject === `notice:${id}`);

  return [
    check(
      'every word and no footer',
      ({ text, headline }, { body, title }) =>
        letters(text) === textOf(body) && letters(headline) === letters(title),
    ),
    check(
      'the feed’s lines',
      ({ lines }, original) =>
        metroLines(original).length === 0 || lines.join() === metroLines(original).join(),
    ),
    check(
      'ended or not',
      ({ status }, { title }, index) =>
        (status === 'ended') === (/^zakończ/i.test(title) || ENDED_BY_TEXT.has(index)),
    ),
    check(
      'one push, nothing struck in it',
      (notice, { body }) =>
        pushesOf(notice)
          .map(({ push }) => letters(push.body))
          .join('|') === textOf(body, 'iframe, s'),
    ),
    share(`Warsaw, ${name}: promises kept`, [broken.length === 0]),
  ];
}

/** Against the output that rss-parser keeps beside each feed. */
async function peerFeeds(folder: string): Promise<Figure[]> {
  const unzip = (file: string) => gunzipSync(readFileSync(join(folder, 'rss-parser', file)));
  const files = readdirSync(join(folder, 'rss-parser'));
  const results: Record<string, boolean[]> = { title: [], link: [], date: [] };

  for (const file of files.filter((name) => !name.includes('.json'))) {
    const expected = file.replace(/\.\w+\.gz$/, '.json.gz');
    if (!files.includes(expected)) continue;

    const { items } = (JSON.parse(unzip(expected).toString()) as { feed: { items: PeerItem[] } }).feed;
    const { notices } = await inspectList({ bytes: unzip(file), url: null }, {}, { kind: 'feed' });

    for (const [index, { title, link, isoDate }] of items.entries()) {
      const notice = notices[index];

      // rss-parser's own output has broken letters in one feed, and leaves relative links as they are.
      if (title && !title.includes('\uFFFD'))
        results.title!.push(letters(notice?.title ?? '') === letters(load(title).text()));
      if (link) results.link!.push(notice?.url === URL.parse(link, notice?.url ?? undefined)?.href);
      if (isoDate) results.date!.push(notice?.publishedAt?.toISOString() === isoDate);
    }
  }

  return Object.entries(results).map(([field, right]) =>
    share(`Real feeds: ${field} as rss-parser reads it`, right),
  );
}

export async function notices(dataFolder: string): Promise<Figure[]> {
  const folder = join(dataFolder, 'notices');

  return [
    ...(await peerFeeds(folder)),
    ...(await warsaw(folder, 'footer rule', { footer: 'hr' })),
    ...(await warsaw(folder, 'footer learned', {})),
  ];
}
