import { mkdtemp, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { realtimeFeed, streetSchedule, zipFiles } from '@mannerly/simweb';
import { runCli } from '@mannerly/testing';

const MB = 2 ** 20;
const MEMORY_CAP = { NODE_OPTIONS: '--max-old-space-size=160' };

/** Gzip files can be joined end to end, so a few kilobytes unpack to any size. */
const bomb = (start: string, filler: string, megabytes: number) =>
  Buffer.concat([gzipSync(start), ...Array(megabytes).fill(gzipSync(filler.repeat(MB / filler.length)))]);

const rss = (items: string) => `<rss version="2.0"><channel><title>T</title>${items}</channel></rss>`;
const numbered = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('');

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

/** One length-delimited protobuf field. */
function field(number: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);

  return Buffer.concat([Buffer.from([(number << 3) | 2, ...varint(content.length)]), content]);
}

const entity = (part: Buffer) => field(2, field(1, Buffer.from('e')), part);
const snapshot = (count: number, each: Buffer) =>
  Buffer.concat([realtimeFeed(1, []), Buffer.alloc(count * each.length, each)]);

/** The archive with the unpacked size that it states for its first file replaced. */
function stating(zip: Buffer, size: number): Buffer {
  zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);

  return zip;
}

/** Empty rows count, and make a small archive. */
const MOST_ROWS = {
  'agency.txt': 1e5,
  'routes.txt': 2e5,
  'stops.txt': 2e6,
  'calendar.txt': 1e6,
  'calendar_dates.txt': 2e7,
  'trips.txt': 5e6,
  'frequencies.txt': 1e6,
  'shapes.txt': 3e7,
  'stop_times.txt': 6e7,
};
const OTHER_FILES = {
  'calendar_dates.txt': 'service_id,date,exception_type\n',
  'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\n',
  'shapes.txt': 'shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\n',
  'trips.txt': 'R7,daily,shaped,0,line\n',
};

let folder: string;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'mannerly-limits-'));
});

afterAll(() => rm(folder, { recursive: true }));

/** A number stands for a sparse file of that size. */
type Content = string | Buffer | number;

async function run(command: string, content: Content) {
  await writeFile(join(folder, 'input'), typeof content === 'number' ? '' : content);
  if (typeof content === 'number') await truncate(join(folder, 'input'), content);

  return runCli(command.replace('FILE', 'input').split(' '), MEMORY_CAP, folder);
}

const CASES: Record<string, [string, () => Content, RegExp][]> = {
  'inspect page FILE': [['that unpacks to 1 GB', () => bomb('<html>', ' ', 1024), /limit of 16 MB/]],
  'inspect sitemap FILE': [
    ['of 257 MB', () => 257 * MB, /limit of 256 MB/],
    [
      'of a million and one entries',
      () => bomb('<urlset>', '<url><loc>https://a.example/</loc></url>'.padEnd(64), 62),
      /more than 1,000,000 entries/,
    ],
    ['that nests without end', () => bomb('<urlset>', '<ab>', 200), /nested more than 32 deep/],
    ['whose one tag never ends', () => bomb('<urlset><url a="', 'a', 1024), /element of over 4 MB/],
  ],
  'inspect catalog FILE': [
    ['of over 4 GB', () => 4097 * MB, /limit of 4 GB/],
    ['whose row never ends', () => bomb('name,price,url\n"', 'a', 1024), /4 MB/],
    ['whose element never ends', () => bomb('<products><product><name>', 'a', 1024), /4 MB/],
    ['that nests without end', () => bomb('<products>', '<ab>', 1024), /nest more than 1000 deep/],
  ],
  'inspect catalog FILE --currency EUR': [
    [
      'whose one product has 10,001 variants',
      () =>
        `<products><product><name>A</name><url>https://a.example/a</url><price>1</price><variants>${numbered(10_001, (n) => `<variant><sku>${n}</sku></variant>`)}</variants></product></products>`,
      /10,?000 variants/,
    ],
  ],
  'inspect feed FILE': [
    ['that unpacks to 1 GB', () => bomb('<rss>', ' ', 1024), /limit of 8 MB/],
    ['of 2,001 entries', () => rss('<item><title>A</title></item>'.repeat(2001)), /limit is 2000/],
    ['of two million elements', () => rss('<a/>'.repeat(2e6)), /over 100000 elements/],
    [
      'whose text nests 1,001 deep',
      () => rss(`<item><description><![CDATA[${'<div>'.repeat(1001)}</div>]]></description></item>`),
      /nested over 1000 deep/,
    ],
  ],
  'inspect feed FILE --page': [
    ['of a million elements', () => `<html>${'<p>a</p>'.repeat(1e6)}`, /over 5000 elements side by side/],
  ],
  'inspect schedule FILE': [
    ['of over 1 GB', () => 1025 * MB, /limit of 1 GB/],
    [
      'of 1,001 files',
      () => zipFiles(Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`${n}.txt`, '']))),
      /more than 1000 files/,
    ],
    ['that is a zip bomb', () => stating(zipFiles(streetSchedule()), 500 * MB), /agency.txt .*250 times/],
    [
      'that understates a size',
      () => stating(zipFiles(streetSchedule()), 10),
      /larger than the archive says/,
    ],
    ...Object.entries(MOST_ROWS).map(([file, most]) => [
      `with over ${most} rows in ${file}`,
      () =>
        zipFiles({
          ...streetSchedule(OTHER_FILES),
          [file]: streetSchedule(OTHER_FILES)[file] + '\n'.repeat(most),
        }),
      new RegExp(`${file} line ${most + 1}: more rows than the limit`),
    ]),
    [
      'with five million different trips',
      () => {
        const trips = `route_id,service_id,trip_id\n${numbered(5e6, (n) => `R7,daily,t${n}\n`)}`;

        return zipFiles(streetSchedule({ 'trips.txt': trips }));
      },
      /trips.txt line 5000001: more rows than the limit/,
    ],
    [
      'with a trip of 5,001 stops',
      () =>
        zipFiles(streetSchedule({ 'stop_times.txt': numbered(5001, (n) => `out,9:00:00,9:00:00,A,${n}\n`) })),
      /more than 5000 stops/,
    ],
    ['with a row of 2 MB', () => zipFiles(streetSchedule({ 'stops.txt': 'a'.repeat(2 * MB) })), /1 MB/],
  ],
  'inspect realtime FILE': [
    ['that unpacks to 1 GB', () => bomb('', ' ', 1024), /limit of 64 MB/],
    ['of ten million entities', () => snapshot(1e7, field(2)), /limit of 200,000/],
    [
      'whose one alert names five million stops',
      () => snapshot(1, entity(field(5, Buffer.alloc(1e7, field(5))))),
      /entit.*1 MB/,
    ],
    [
      'whose alerts name ten million stops between them',
      () => snapshot(200, entity(field(5, Buffer.alloc(1e5, field(5))))),
      /alerts .*limit/,
    ],
    [
      'of ten million stop time updates',
      () => snapshot(200, entity(field(3, field(1), Buffer.alloc(1e5, field(2))))),
      /stop time updates .*limit/,
    ],
  ],
  'apply FILE': [
    ['of 3 MB', () => 3 * MB, /limit of 2 MB/],
    ['that nests 20,000 deep', () => `stores: ${'['.repeat(2e4)}`, /nested/],
    [
      'whose aliases multiply',
      () => `a0: &a0 [x, x]\n${numbered(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`,
      /alias/i,
    ],
    [
      'with a fault in each of 3,000 sources',
      () => `stores:\n${numbered(3000, (n) => `  - { id: s${n}, url: 'https://s${n}.example', nmae: S }\n`)}`,
      /did you mean "name"[^]*and 2980 more/,
    ],
  ],
};

test.each(Object.entries(CASES).flatMap(([command, cases]) => cases.map((each) => [command, ...each])))(
  '`%s` refuses a file %s',
  async (command, _, content, message) => {
    const { code, stderr } = await run(command, content());

    expect(stderr.slice(0, 3000)).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(code).toBe(1);
  },
);

test('a page that nests a million deep is no product, and the reason says so', async () => {
  const { code, stderr } = await run('inspect page FILE', `<html><body>${'<div>'.repeat(1e6)}`);

  expect(stderr).toMatch(/Not a product page: .*nest/);
  expect(code).toBe(0);
});

test('robots.txt is obeyed as far as its limit, and no further', async () => {
  const rules = `User-agent: *\n${numbered(5e5, (n) => `Disallow: /${n}/\n`)}`;
  const { records } = await run('inspect robots FILE --agent Bot /20000/ /499999/', rules);

  expect(records).toMatchObject([{ allowed: false }, { allowed: true }]);
});
