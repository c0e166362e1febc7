import { setTimeout as delay } from 'node:timers/promises';

/** Asks until the answer is truthy, and returns it. */
export async function waitFor<T>(ask: () => T | Promise<T>, timeoutMs = 60_000): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeoutMs;

  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`Still waiting after ${timeoutMs} ms for: ${ask.toString()}`);

    await delay(25);
  }
}
