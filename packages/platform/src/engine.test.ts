import { execFileSync } from 'node:child_process';
import { FLAGS, QUICK_WASM_FLAGS } from './engine.ts';

const options = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });

test.each([...FLAGS, ...QUICK_WASM_FLAGS])('this version of V8 knows %s', (flag) => {
  const [name] = flag.replace('--no-', '--').split('=');

  expect(options).toContain(`  ${name} (`);
});
