import { spawnSync } from 'node:child_process';
import { installPath } from '@mannerly/platform';

const isIgnored = (file) =>
  spawnSync('git', ['check-ignore', '-q', file], { cwd: installPath() }).status === 0;

test('git leaves out the files that hold secrets, and only those', () => {
  const files = ['monday.backup', 'old/monday.backup', '.env', 'notes.md'];

  expect(files.filter(isIgnored)).toEqual(['monday.backup', 'old/monday.backup', '.env']);
});
