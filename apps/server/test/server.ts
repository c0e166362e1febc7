import type { Platform } from '@mannerly/polling';
import type { InjectOptions } from 'fastify';
import { adminToken } from '../src/admin/token.ts';
import { createServer } from '../src/server.ts';

function caller(app: Awaited<ReturnType<typeof createServer>>, headers: Record<string, string>) {
  async function send(method: InjectOptions['method'], url: string, payload?: object) {
    const answer = await app.inject({ method, url, payload, headers });
    const isJson = String(answer.headers['content-type']).includes('json');

    return {
      status: answer.statusCode,
      headers: answer.headers,
      body: isJson ? answer.json<unknown>() : answer.body,
    };
  }

  return {
    get: (url: string) => send('GET', url),
    post: (url: string, body?: object) => send('POST', url, body),
    put: (url: string, body?: object) => send('PUT', url, body),
    patch: (url: string, body?: object) => send('PATCH', url, body),
    delete: (url: string, body?: object) => send('DELETE', url, body),
  };
}

/** The whole server on a test platform or simulation, called as anyone or as the admin. */
export async function testServer(platform: Platform) {
  const app = await createServer(platform);
  const { value: token } = await adminToken(platform);

  return {
    app,
    token,
    anyone: caller(app, {}),
    admin: caller(app, { authorization: `Bearer ${token}` }),
    close: () => app.close(),
  };
}
