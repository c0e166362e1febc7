import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, expect, jest, test } from '@jest/globals';
import { installPath } from '@mannerly/platform';
import { startShop } from '@mannerly/simweb';
import { blankDatabase, waitFor } from '@mannerly/testing';
import { parse } from 'yaml';
import { freshRepository, killLeftovers, run, start } from './checkout.ts';

jest.setTimeout(900_000);

const root = mkdtempSync(join(tmpdir(), 'mannerly-image-'));
const linesOf = (file) => readFileSync(installPath(file), 'utf8').split('\n');

afterAll(async () => {
  killLeftovers();
  await run(tmpdir(), ['rm', '-rf', root]);
});

/** Follows the Dockerfile's COPY and npm steps with no container engine, a folder standing for each stage's /app. */
async function replayDockerfile() {
  const context = await freshRepository(join(root, 'context'));
  const sent = linesOf('.dockerignore').flatMap((line) => (line.startsWith('!') ? [line.slice(1)] : []));
  for (const name of readdirSync(context))
    if (!sent.includes(name)) rmSync(join(context, name), { recursive: true });

  let stage;

  for (const [instruction, ...args] of linesOf('Dockerfile').map((line) => line.split(' '))) {
    if (instruction === 'FROM') {
      stage = join(root, args[2] ?? 'image');
      mkdirSync(stage);
    } else if (instruction === 'RUN' && args[0] === 'npm') {
      await run(stage, args);
    } else if (instruction === 'COPY') {
      const from = args[0].startsWith('--from=') ? join(root, args.shift().split('=')[1]) : context;
      const target = args.pop();

      for (const source of args.map((path) => path.replace(/^\/app\//, ''))) {
        const to = join(stage, target, target.endsWith('/') ? basename(source) : '');
        cpSync(join(from, source), to, { recursive: true, verbatimSymlinks: true });
      }
    }
  }

  return stage;
}

test("the image's files, with production dependencies only, run every compose service as one fleet", async () => {
  const image = await replayDockerfile();
  const mannerly = join(image, 'bin/mannerly.js');
  expect(existsSync(join(image, 'node_modules/typescript'))).toBe(false);

  const [database, shop] = await Promise.all([blankDatabase(), startShop({ products: 3 })]);
  const env = {
    ...database.env,
    NODE_ENV: 'production',
    PORT: '0',
    MANNERLY_SOURCES_FILE: join(root, 'sources.yaml'),
  };
  writeFileSync(env.MANNERLY_SOURCES_FILE, `stores:\n  - id: shop\n    url: ${shop.url}\n`);

  const { services } = parse(readFileSync(installPath('docker-compose.yml'), 'utf8'), { merge: true });
  const apps = Object.values(services)
    .filter((service) => service.build)
    .map(({ command }) => start(image, [mannerly, ...command], env));

  try {
    await Promise.all(apps.map((app) => app.says(/"msg":"running"/)));
    const [, url] = await apps.at(-1).says(/Mannerly is at (http:\S*\d)/);
    expect((await fetch(`${url}/healthz`)).status).toBe(200);

    await waitFor(
      async () => (await run(image, [mannerly, 'export', 'offers'], env)).trim().split('\n').length === 3,
    );
  } finally {
    for (const app of apps) app.child.kill('SIGTERM');
    await Promise.all(apps.map((app) => app.closed));
    await Promise.all([database.close(), shop.close()]);
  }

  expect(apps.map((app) => app.child.exitCode)).toEqual([0, 0, 0, 0, 0, 0]);
});
