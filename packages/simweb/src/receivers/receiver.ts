import { once } from 'node:events';
import { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { type Fault, type PathMatch, createFaults } from '../site/faults.ts';

export interface Post {
  at: number;
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Answer<Message> {
  status: number;
  body?: object;
  /** What the protocol accepted. */
  message?: Message;
}

export type ReceiverFault = Pick<Fault, 'status' | 'headers' | 'delayMs' | 'hang' | 'times'>;

export interface Receiver<Message> {
  origin: string;
  /** Every message that was accepted, whether or not the sender lived to hear so. */
  received: Message[];
  /** Every request, accepted or not. */
  posts: Post[];
  /** How each request broke the protocol. */
  violations: string[];
  /** A `status` turns the message away. A `hang` or a `delayMs` accepts it and holds back the answer. */
  fault: (fault: ReceiverFault, match?: PathMatch) => void;
  heal: () => void;
  close: () => Promise<void>;
}

/** Throws unless the sender kept a rule of the protocol. */
export function demand(kept: unknown, rule: string): asserts kept {
  if (!kept) throw new Error(rule);
}

/** `pages` answer a GET of their path. Every other request must be a POST. */
export async function startReceiver<Message>(
  accept: (post: Post) => Answer<Message>,
  pages: Record<string, (get: Post) => Answer<never>> = {},
): Promise<Receiver<Message>> {
  const faults = createFaults();
  const received: Message[] = [];
  const posts: Post[] = [];
  const violations: string[] = [];

  function answerTo(request: IncomingMessage, post: Post): Answer<Message> {
    const page = request.method === 'GET' && pages[post.path];
    if (page) return page(post);

    try {
      demand(request.method === 'POST', 'the method must be POST');

      return accept(post);
    } catch (error) {
      violations.push((error as Error).message);

      return { status: 400 };
    }
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const post = {
      at: Date.now(),
      path: request.url!,
      headers: request.headers,
      body: await buffer(request),
    };
    posts.push(post);

    const fault = faults.take(post.path);
    const answer = fault.status ? { status: fault.status } : answerTo(request, post);
    if (answer.message) received.push(answer.message);

    if (fault.hang) return;
    if (fault.delayMs) await delay(fault.delayMs);
    response.writeHead(answer.status, { 'content-type': 'application/json', ...fault.headers });
    response.end(answer.body && JSON.stringify(answer.body));
  }

  const server = createServer(
    (request, response) => void serve(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received,
    posts,
    violations,
    fault: (fault, match = /^/) => faults.plan(match, fault),
    heal: faults.heal,

    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** The setting that lets a worker reach a loopback server whose address the operator did not type. */
export const ALLOW_LOOPBACK = { MANNERLY_ALLOW_NETWORKS: '127.0.0.1/32' };

export function jsonOf<Body>({ headers, body }: Post): Body {
  demand(headers['content-type']?.startsWith('application/json'), 'the body must be declared as JSON');

  return JSON.parse(body.toString()) as Body;
}
