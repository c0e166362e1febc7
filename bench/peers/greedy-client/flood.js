// Asks for many addresses at once, and again as soon as they are in and the rate limit allows. It is a process of its
// own and throws the answers away, since a real client's reading would hold up neither the shops nor other visitors.
import { once } from 'node:events';
import { get } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';

const { urls, atATime, forMs } = await json(process.stdin);
const startedAt = performance.now();
let asked = 0;

async function ask() {
  const [response] = await once(get(urls[asked++ % urls.length]), 'response');
  let bytes = 0;
  for await (const chunk of response) bytes += chunk.length;
  if (bytes < 100_000) throw new Error(`A ${response.statusCode} of only ${bytes} bytes`);
}

while (performance.now() - startedAt < forMs)
  await Promise.all([delay(1050), ...Array.from({ length: atATime }, ask)]);

console.log(JSON.stringify({ perSecond: (asked / (performance.now() - startedAt)) * 1000 }));
