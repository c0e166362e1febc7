import { execFileSync } from 'node:child_process';
import { FLAGS } from './engine.ts';

const options = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });

test.each(FLAGS)('this version of V8 knows %s', (flag) => {
  const [name] = flag.replace('--no-', '--').split('=');

  expect(options).toContain(`  ${name} (`);
});
