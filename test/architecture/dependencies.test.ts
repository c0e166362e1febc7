import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { installPath } from '@mannerly/platform';

const IMPORTED =
  /(?:^(?:import|export|\}).* from |^import |\bimport\()'((?:@[\w-]+\/)?[a-z][\w.-]*)(?:\/[^']*)?'/gm;

const read = (...path) => readFileSync(installPath(...path), 'utf8');
const root = JSON.parse(read('package.json'));
const workspaces = ['apps', 'packages'].flatMap((folder) =>
  readdirSync(installPath(folder)).map((name) => `${folder}/${name}`),
);

test.each(workspaces)('%s declares every package that its source imports', (workspace) => {
  const { name, dependencies, devDependencies } = JSON.parse(read(workspace, 'package.json'));
  const declared = [name, ...Object.keys({ ...dependencies, ...devDependencies })];

  const imported = readdirSync(installPath(workspace, 'src'), { recursive: true })
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .flatMap((file) => [...read(workspace, 'src', file).matchAll(IMPORTED)].map((match) => match[1]));

  expect([...new Set(imported)].filter((each) => !declared.includes(each))).toEqual([]);
});

test('a library that the bundle leaves out is installed in the version that the workspaces ask for', () => {
  for (const workspace of workspaces) {
    const { dependencies = {} } = JSON.parse(read(workspace, 'package.json'));
    const unbundled = Object.entries(dependencies).filter(([name]) => name in root.dependencies);

    expect(root.dependencies).toMatchObject(Object.fromEntries(unbundled));
  }
});
