import { once } from 'node:events';
import { type IncomingMessage, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { type Fault, type PathMatch, createFaults } from './faults.ts';
import { type LoggedRequest, createRequestLog } from './request-log.ts';
import { type Resource, answerWith } from './resource.ts';

/** Gives what is at a URL, or nothing for a 404. A string is an HTML page. */
export type Content = (url: URL, request: LoggedRequest) => Resource | string | null | undefined;

export interface SiteOptions {
  content?: Content;
  /** A request that this turns away is answered 403. */
  admits?: (request: LoggedRequest) => Promise<boolean>;
  /** The clock of the log and of the `Date` header. */
  now?: () => Date;
  /** Real time before every answer. */
  latencyMs?: number;
  /** For a site that runs for long: older lines are dropped. */
  mostLogLines?: number;
}

export interface Site {
  /** The origin, such as `http://127.0.0.1:40123`. */
  url: string;
  /** The address and the port. */
  host: string;
  port: number;
  log: LoggedRequest[];
  /** Puts something at a path, over whatever `content` has there. Null makes it a 404. */
  set: (path: string, resource: Resource | string | null | Content) => void;
  /** Takes back a `set`. */
  unset: (path: string) => void;
  fault: (match: PathMatch, fault: Fault) => void;
  /** Ends every fault. */
  heal: () => void;
  close: () => Promise<void>;
}

const ADDRESS = '127.0.0.1';

/** A request whose company never comes is answered in the end, and the log shows it alone. */
const LONGEST_HOLD_MS = 10_000;

const NOT_FOUND: Resource = {
  status: 404,
  body: '<!doctype html><title>Not found</title><h1>Not found</h1>',
};

function faultyResource({ status, redirect }: Fault): Resource | null {
  if (redirect !== undefined) return { status: status ?? 301, body: '', headers: { location: redirect } };

  return status === undefined ? null : { status, body: '' };
}

export async function startSite(options: SiteOptions = {}): Promise<Site> {
  const { now = () => new Date(), latencyMs = 0, mostLogLines = Infinity } = options;
  const log = createRequestLog(now, mostLogLines);
  const faults = createFaults();
  const overrides = new Map<string, Content>();

  function resourceFor(line: LoggedRequest): Resource {
    const url = new URL(`http://${line.headers.host}${line.path}`);
    const content = overrides.get(line.path) ?? overrides.get(url.pathname) ?? options.content;
    const found = content?.(url, line) ?? NOT_FOUND;

    return typeof found === 'string' ? { body: found } : found;
  }

  async function serve(line: LoggedRequest, response: ServerResponse, signal: AbortSignal): Promise<void> {
    const fault = faults.take(line.path);
    const waitMs = fault.delayMs ?? latencyMs;
    const heldUntil = Date.now() + LONGEST_HOLD_MS;

    if (fault.hang) return;
    while (fault.awaitsOthers() && Date.now() < heldUntil) await delay(5, undefined, { signal });
    if (waitMs > 0) await delay(waitMs, undefined, { signal });
    if (fault.reset === 'at-once') return breakOff(line, response);

    const refusal = options.admits && !(await options.admits(line)) ? { status: 403, body: '' } : null;
    const { status, headers, body } = answerWith(
      refusal ?? faultyResource(fault) ?? resourceFor(line),
      line.headers,
    );
    line.status = status;
    line.answerHeaders = { date: now().toUTCString(), ...headers, ...fault.headers };
    response.writeHead(status, {
      ...(status !== 304 && { 'content-length': body.length }),
      ...line.answerHeaders,
    });

    if (fault.reset === 'mid-body') {
      response.write(body.subarray(0, body.length / 2), () => breakOff(line, response));
      return;
    }

    let sent = 0;
    for (; fault.dripMs && sent < body.length - 1; sent += 1) {
      response.write(body.subarray(sent, sent + 1));
      await delay(fault.dripMs, undefined, { signal });
    }

    // Ended before the last byte leaves, or the client's next request could seem to overlap this one.
    log.end(line);
    response.end(body.subarray(sent));
  }

  function breakOff(line: LoggedRequest, response: ServerResponse): void {
    log.end(line);
    response.socket?.resetAndDestroy();
  }

  const server = createServer((request: IncomingMessage, response) => {
    const line = log.begin(request);
    const gone = new AbortController();

    request.resume();
    response.once('close', () => {
      log.end(line);
      if (!response.writableEnded) gone.abort();
    });

    serve(line, response, gone.signal).catch((error: unknown) => {
      if (gone.signal.aborted) return;

      line.status = 500;
      response.writeHead(500).end(String(error));
    });
  });

  await once(server.listen(0, ADDRESS), 'listening');
  const { port } = server.address() as AddressInfo;
  const host = `${ADDRESS}:${port}`;

  return {
    url: `http://${host}`,
    host,
    port,
    log: log.lines,
    set: (path, resource) =>
      void overrides.set(path, typeof resource === 'function' ? resource : () => resource),
    unset: (path) => void overrides.delete(path),
    fault: faults.plan,
    heal: faults.heal,

    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
