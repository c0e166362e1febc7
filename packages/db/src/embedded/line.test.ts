import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { install } from '@sinonjs/fake-timers';
import { createLine } from './line.ts';

let clock;
beforeEach(() => void (clock = install({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })));
afterEach(() => void clock.uninstall());

const pass = (ms) => new Promise((done) => setTimeout(done, ms));

/** The order of the turns, when one client makes three transactions and another lone statements 2 ms apart. */
async function turns(transactionMs, statements) {
  const take = createLine();
  let order = '';

  async function client(letter, count, ms, gapMs) {
    for (let made = 0; made < count; made++) {
      const end = await take(letter === 's');
      order += letter;
      await pass(ms);
      end();
      if (gapMs) await pass(gapMs);
    }
  }

  void client('T', 3, transactionMs, 0);
  void client('s', statements, 1, 2);
  await clock.runAllAsync();

  return order;
}

test('a run of statements waits for one long transaction, not for one each', async () => {
  expect(await turns(40, 4)).toBe('TssssTT');
});

test('short transactions keep their place in the line', async () => {
  expect(await turns(5, 3)).toBe('TsTsTs');
});

test('statements that never stop do not keep transactions out', async () => {
  expect(await turns(40, 200)).toMatch(/^Ts{30,40}Ts{30,40}Ts+$/);
});
