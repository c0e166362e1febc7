// How each reader's CPU time and peak memory grow from a usual input to one ten times its size.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPath } from '@mannerly/platform';
import { realtimeFeed, streetSchedule, streetSpot, streetTimes, zipFiles } from '@mannerly/simweb';
import { each } from './installation/size.ts';
import { good } from './made-up-goods.ts';
import { type Row, figure } from './row.ts';

interface Reader {
  /** What `usual` counts. */
  of: string;
  usual: number;
  command: string;
  /** The content of `FILE`, or several files by name. */
  make(count: number): string | Buffer | Map<string, Buffer>;
}

const lines = (count: number, line: (n: number) => string) => each(count, line).join('\n');
const link = (n: number) => `https://shop.example/products/kettle-${n}`;
const detour = (n: number) => `Buses on line ${n} take a detour because of road works. `.repeat(8);

export const READERS: Record<string, Reader> = {
  'Product page': {
    of: 'related products',
    usual: 2000,
    command: 'inspect page FILE',
    make: (
      count,
    ) => `<html><title>Kettle</title><h1>Kettle</h1><p class="price">€19.90</p><button>Add to cart</button>
      ${lines(count, (n) => `<div class="card"><a href="${link(n)}"><img src="/${n}.jpg">Kettle ${n}</a><span class="price">€${n}.90</span></div>`)}`,
  },
  'robots.txt': {
    of: 'rules',
    usual: 1500,
    command: 'inspect robots FILE --agent Bot /products/kettle',
    make: (count) => `User-agent: *\n${lines(count, (n) => `Disallow: /*/filter-${n}/*.html$`)}`,
  },
  Sitemap: {
    of: 'entries',
    usual: 50_000,
    command: 'inspect sitemap FILE',
    make: (count) =>
      `<urlset>${lines(count, (n) => `<url><loc>${link(n)}</loc><lastmod>2027-01-01</lastmod></url>`)}</urlset>`,
  },
  'CSV catalog': {
    of: 'rows',
    usual: 20_000,
    command: 'inspect catalog FILE',
    make: (count) => `id,title,link,price\n${lines(count, (n) => `${n},Kettle ${n},${link(n)},19.90 EUR`)}`,
  },
  'XML catalog': {
    of: 'items',
    usual: 20_000,
    command: 'inspect catalog FILE',
    make: (count) =>
      `<rss><channel>${lines(count, (n) => `<item><g:id>${n}</g:id><title>Kettle ${n}</title><link>${link(n)}</link><g:price>19.90 EUR</g:price></item>`)}</channel></rss>`,
  },
  'Notice feed': {
    of: 'entries',
    usual: 200,
    command: 'inspect feed FILE',
    make: (count) =>
      `<rss version="2.0"><channel><title>T</title>${lines(count, (n) => `<item><title>Line ${n}</title><link>${link(n)}</link><description>${detour(n)}</description></item>`)}</channel></rss>`,
  },
  'Notice page': {
    of: 'entries',
    usual: 200,
    command: 'inspect feed FILE --page',
    make: (count) =>
      `<html><main>${lines(count, (n) => `<article><h2><a href="${link(n)}">Line ${n}</a></h2><p>${detour(n)}</p></article>`)}</main></html>`,
  },
  'GTFS archive': {
    of: 'trips of six stops',
    usual: 30_000,
    command: 'inspect schedule FILE',
    make: (count) =>
      zipFiles(
        streetSchedule({
          'trips.txt': lines(count, (n) => `R7,daily,trip-${n},0,`),
          'stop_times.txt': each(count, (n) => streetTimes(`trip-${n}`, `${n % 23}:${n % 60}`)).join(''),
        }),
      ),
  },
  'Realtime snapshot': {
    of: 'vehicles',
    usual: 5000,
    command: 'inspect realtime FILE',
    make: (count) =>
      realtimeFeed(
        1.8e9,
        each(count, (n) => ({
          id: `${n}`,
          vehicle: { trip: { tripId: `trip-${n}` }, position: streetSpot(n) },
        })),
      ),
  },
  'Pairs to match': {
    of: 'pairs',
    usual: 5000,
    command: 'inspect match FILE',
    make: (count) =>
      lines(count, (n) => JSON.stringify({ a: { name: good(n).name }, b: { name: good(n - (n % 2)).name } })),
  },
  Recording: {
    of: 'snapshots of 100 vehicles',
    usual: 100,
    command: 'replay . --schedule FILE',
    make(count) {
      // The schedule's 08:00 on 4 January 2027. Each vehicle's trips start ten minutes apart.
      const start = Date.parse('2027-01-04T07:00Z') / 1000;
      const trips = each(Math.ceil(count / 20), (round) =>
        each(100, (bus) => ({ id: `${bus}-${round}`, round })),
      ).flat();
      const schedule = streetSchedule({
        'trips.txt': lines(trips.length, (n) => `R7,daily,${trips[n]!.id},0,`),
        'stop_times.txt': trips.map(({ id, round }) => streetTimes(id, `8:${10 * round}`)).join(''),
      });
      const snapshot = (n: number) =>
        realtimeFeed(
          start + 30 * n,
          each(100, (bus) => ({
            id: `${bus}`,
            vehicle: {
              trip: { tripId: `${bus}-${Math.floor(n / 20)}` },
              position: streetSpot(Math.min(2500, 250 * (n % 20))),
            },
          })),
        );

      return new Map([
        ['FILE', zipFiles(schedule)],
        ...each(count, (n) => [`${n}.pb`, snapshot(n)] as const),
      ]);
    },
  },
  'sources.yaml': {
    of: 'stores',
    usual: 200,
    command: 'apply FILE --dry-run',
    make: (count) =>
      `stores:\n${lines(count, (n) => `  - id: shop-${n}\n    url: https://shop-${n}.example`)}`,
  },
};

// maxRSS would count the memory of this script, which the command starts as a copy of.
const REPORT_USAGE = `data:text/javascript,import { readFileSync, writeSync } from 'node:fs';
  const status = () => readFileSync('/proc/self/status', 'utf8');
  const peakKb = () => parseInt(status().split('VmHWM:')[1]);
  process.on('exit', () => writeSync(3, JSON.stringify({ ...process.cpuUsage(), peakKb: peakKb() })));`;

export function writeInput(folder: string, reader: Reader, count: number): void {
  const made = reader.make(count);

  for (const [name, content] of made instanceof Map ? made : [['FILE', made] as const])
    writeFileSync(join(folder, name), content);
}

function measure(folder: string, reader: Reader, count: number): { cpuMs: number; peakMb: number } {
  writeInput(folder, reader, count);

  const { status, output } = spawnSync(
    process.execPath,
    ['--import', REPORT_USAGE, installPath('bin/mannerly.js'), ...reader.command.split(' ')],
    {
      cwd: folder,
      env: { PATH: process.env.PATH },
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
    },
  );
  if (status !== 0) throw new Error(`${reader.command} failed: ${output[2]}`);

  const { user, system, peakKb } = JSON.parse(output[3]!) as NodeJS.CpuUsage & { peakKb: number };

  return { cpuMs: (user + system) / 1000, peakMb: peakKb / 1024 };
}

export async function growth(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'mannerly-growth-'));
  const shown = ({ cpuMs, peakMb }: ReturnType<typeof measure>) =>
    `${figure(cpuMs / 1000, 's')}, ${figure(peakMb, 'MB')}`;

  try {
    return Object.entries(READERS).map(([name, reader]) => {
      const start = measure(folder, reader, 3);
      const usual = measure(folder, reader, reader.usual);
      const large = measure(folder, reader, reader.usual * 10);

      return {
        work: `${name}, ${figure(reader.usual * 10, reader.of)}`,
        ours: shown(large),
        beside: `a tenth: ${shown(usual)}; three: ${shown(start)}`,
      };
    });
  } finally {
    await rm(folder, { recursive: true, maxRetries: 10 });
  }
}
