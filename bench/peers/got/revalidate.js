// The floor for a revisit: got alone, asking conditionally over kept-alive connections.
import { Agent } from 'node:http';
import { json } from 'node:stream/consumers';
import got from 'got';

const { urls, concurrency, etag } = await json(process.stdin);
const options = { agent: { http: new Agent({ keepAlive: true }) }, headers: { 'if-none-match': etag } };

async function round() {
  const waiting = [...urls];
  const before = process.cpuUsage();

  await Promise.all(
    Array.from({ length: concurrency }, async () => {
      while (waiting.length > 0) await got(waiting.pop(), options);
    }),
  );

  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

// Measured warm, as the worker is by then.
await round();
await round();
console.log(JSON.stringify({ cpuMs: await round() }));
options.agent.http.destroy();
