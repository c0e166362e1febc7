import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { composeProblems } from './mounted-project.ts';

const folder = mkdtempSync(join(tmpdir(), 'mannerly-project-'));

afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['KEY=abc$def', true],
  ['KEY="abc$def"\r', true],
  ['export KEY = abc${def}', true],
  ["KEY='abc$def'", false],
  ["KEY = 'abc$def'", false],
  ['KEY=abc$$def', false],
  ['KEY=abc$1$', false],
  ['KEY=abc # not $def', false],
  ['# KEY=abc$def', false],
])('compose would expand %j: %s', (line, isExpanded) => {
  writeFileSync(join(folder, '.env'), `BLANK=\n${line}\n`);
  const named = { problem: expect.stringMatching(/^KEY holds a \$(?!.*abc)/), mend: expect.any(String) };

  expect(composeProblems({ MANNERLY_SOURCES_FILE: join(folder, 'sources.yaml') })).toEqual(
    isExpanded ? [named] : [],
  );
});
