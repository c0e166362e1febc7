import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { installPath } from '@mannerly/platform';
import { runCli } from '@mannerly/testing';
import { BODY, useReader } from '../../../../packages/notices/test/reader.ts';

const reader = useReader();
const run = (...args) => runCli(args, reader.database.env);
const publish = () =>
  reader.board.publish({ headline: '=Objazd linii 119', lines: ['119'], body: '<p>Przez Rynek.</p>' });

function file(content) {
  const path = join(reader.database.env.MANNERLY_DATA_DIR, 'input');
  writeFileSync(path, content);

  return path;
}

test('inspect feed reads a gzipped file with no database', async () => {
  const feed =
    '<rss version="2.0"><channel><item><title>ZAKOŃCZONO: Objazd linii 119</title></item></channel></rss>';
  const { records } = await runCli(['inspect', 'feed', file(gzipSync(feed))], {
    DATABASE_URL: 'postgres://none.invalid/none',
  });

  expect(records).toMatchObject([{ status: 'ended', lines: ['119'], publishedAt: null }]);
});

test.each([
  [[], 'a web page, not a feed'],
  [['--item', 'p['], '--item must be a CSS selector'],
])('inspect feed %j says what is wrong', async (options, message) => {
  expect(await run('inspect', 'feed', file('<html><p>Tekst</p></html>'), ...options)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});

test('inspect feed previews a source’s selectors on its site', async () => {
  publish();
  const { records, stderr } = await run(
    'inspect',
    'feed',
    reader.board.listUrl,
    '--page',
    '--body',
    BODY,
    '--footer',
    'hr',
  );

  expect([records, stderr]).toMatchObject([
    [{ text: 'Przez Rynek.' }],
    expect.stringContaining('match "article"'),
  ]);
});

test('export notices gives the stored records, and a spreadsheet runs none of them', async () => {
  publish();
  await reader.follow({ feed: reader.board.feedUrl, licence: 'CC0' });

  expect((await run('export', 'notices', '--source', 'city')).records).toMatchObject([
    { revision: 1, source: 'city', operator: 'City Transit', status: 'active', licence: { name: 'CC0' } },
  ]);
  expect((await run('export', 'notices', '--format', 'csv')).stdout).toContain(`"'=Objazd linii 119"`);
});

test('the Warsaw example is a valid file', async () => {
  expect(await run('apply', installPath('examples/warsaw.yaml'), '--dry-run')).toMatchObject({ code: 0 });
});
