import { Agent as HttpAgent, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { Duplex } from 'node:stream';

/** Most servers drop an idle connection after five seconds; letting go first avoids writing to a dead one. */
const IDLE_MS = 4000;

/** A server counts idle time from its answer. If we were frozen meanwhile, it may have hung up before we read that. */
export function dropConnectionIfLate(response: IncomingMessage, askedAt: number): void {
  const { socket } = response;

  response.once('end', () => {
    if (performance.now() - askedAt > IDLE_MS) socket.destroy();
  });
}

export function keptAliveAgents() {
  const options = { keepAlive: true, timeout: IDLE_MS };
  const agents = { http: new HttpAgent(options), https: new HttpsAgent(options) };
  const all = Object.values(agents);
  const idleSince = new WeakMap<Duplex, number>();
  let sweptAt = 0;

  for (const agent of all) agent.on('free', (socket: Duplex) => idleSince.set(socket, performance.now()));

  return {
    /** A process that was frozen or busy may get to a request before it gets to its connections' timers. */
    fresh() {
      const now = performance.now();
      if (now - sweptAt < 100) return agents;

      sweptAt = now;
      for (const socket of all.flatMap(({ freeSockets }) => Object.values(freeSockets).flat()))
        if (socket && now - idleSince.get(socket)! > IDLE_MS) socket.destroy();

      return agents;
    },

    close() {
      for (const agent of all) agent.destroy();
    },
  };
}
