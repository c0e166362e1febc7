import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { install } from '@sinonjs/fake-timers';
import { createLine } from './line.ts';

let clock;
beforeEach(() => void (clock = install({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })));
afterEach(() => void clock.uninstall());

const pass = (ms) => new Promise((done) => setTimeout(done, ms));

/** The order of the turns, when one client makes transactions and a visitor lone statements 2 ms apart. */
async function turns(transactionMs, statements, transactions = 3) {
  const take = createLine();
  let order = '';

  async function client(letter, count, ms, gapMs) {
    for (let made = 0; made < count; made++) {
      const end = await take(letter === 'v');
      order += letter;
      await pass(ms);
      end();
      if (gapMs) await pass(gapMs);
    }
  }

  void client('T', transactions, transactionMs, 0);
  void client('v', statements, 1, 2);
  await clock.runAllAsync();

  return order;
}

test.each([5, 40])(
  'a visitor’s statements wait for one transaction of %i ms, not for one each',
  async (ms) => {
    expect(await turns(ms, 4)).toBe('TvvvvTT');
  },
);

test('visitors who never stop have half of the time, once they have used what they saved', async () => {
  const order = await turns(40, 300, 15);
  const [burst, ...later] = order.split('T').slice(1, -1);

  expect(order.replaceAll('v', '')).toHaveLength(15);
  expect(burst.length * 3).toBeLessThan(210);
  // Each statement keeps the session for 3 ms.
  expect((later.join('').length * 3) / (later.length * 40)).toBeCloseTo(1, 0);
});
