import { lookup as systemLookup } from 'node:dns';
import type { ClientRequest, IncomingHttpHeaders } from 'node:http';
import { type LookupFunction, isIP } from 'node:net';
import { InputError, allowSlowConnections } from '@mannerly/platform';
import got, { type PlainResponse, type Request, RequestError } from 'got';
import { bareHostname, createAddressGuard, isTypedAddress } from './address-guard.ts';
import { dropConnectionIfLate, keptAliveAgents } from './agents.ts';
import { NetError } from './net-error.ts';
import { type BodyReader, bodyReader, oneEachLap } from './response-body.ts';

export interface HttpRequest {
  url: URL;
  method: 'GET' | 'HEAD' | 'POST';
  headers: Record<string, string>;
  body?: Buffer | string;
  /** For the whole exchange, the body included. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Asked at the last moment before the request is written, which may be long after it was begun. */
  mayLeave?: () => boolean;
  /** The URL that the operator typed. If it is a literal address or `localhost`, its origin may be private. */
  typedUrl?: string;
}

/** The status line and headers. The caller must end it with one of the body's methods. */
export interface HttpResponse extends BodyReader {
  status: number;
  headers: IncomingHttpHeaders;
}

export interface HttpClient {
  /** Sends one request: no retry, no redirect, no cookie. Throws `NetError`. */
  request(request: HttpRequest): Promise<HttpResponse>;
  close(): void;
}

export interface HttpClientOptions {
  allowNetworks: readonly string[];
  /** When set, public addresses are refused too, with this explanation. */
  refusePublic?: string;
  lookup?: LookupFunction;
  /** Chooses when a whole body is handed over, since reading it keeps the process busy. */
  whenFree?: (handOver: () => Promise<void>) => Promise<void>;
}

const TIME_OUT_STEPS = 20;
/** As in Chromium. Cookies and security policies take some sites past Node's 16 KiB. */
const MOST_HEADER_KIB = 256;

const NEVER_CONNECTED = new Set(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'ENETUNREACH']);

function explain(error: unknown, exchange: Request, request: HttpRequest): Error {
  if (error instanceof InputError) return error;
  if (request.signal?.aborted) return new NetError('cancelled', 'the request was cancelled');
  if (!(error instanceof RequestError)) return error as Error;
  if (error.code === 'blocked' || error.code === 'timeout' || error.code === 'withheld')
    return new NetError(error.code, error.message);
  if (NEVER_CONNECTED.has(error.code)) return new NetError('unreachable', `no connection (${error.code})`);
  if (error.code === 'HPE_HEADER_OVERFLOW')
    return new NetError('broken', `its headers are larger than ${MOST_HEADER_KIB} KiB`);

  if (error.code === 'ECONNRESET' && exchange.reusedSocket && !exchange.response) {
    return new NetError('stale-connection', 'the site closed the connection');
  }

  return new NetError('broken', `the connection failed (${error.code})`);
}

/**
 * Time is counted in steps, so a freeze of this process uses up only one. got's own time-out would fail a request
 * that the site had answered meanwhile, or had not even received yet.
 */
function limitTime(exchange: Request, timeoutMs: number): void {
  let steps = 0;

  const timer = setInterval(() => {
    if (++steps === TIME_OUT_STEPS)
      exchange.destroy(new NetError('timeout', `no whole answer within ${timeoutMs / 1000} s`));
  }, timeoutMs / TIME_OUT_STEPS).unref();
  exchange.once('close', () => clearInterval(timer));
}

/** A kept connection is written to as soon as it is given, and a new one once it is open and, for HTTPS, secured. */
function askBeforeWriting(exchange: Request, mayLeave: () => boolean): void {
  function ask() {
    if (!mayLeave()) exchange.destroy(new NetError('withheld', 'the request was not sent'));
  }

  exchange.once('request', (outgoing: ClientRequest) =>
    outgoing.once('socket', (socket) => {
      if (outgoing.reusedSocket) ask();
      else socket.once(outgoing.protocol === 'https:' ? 'secureConnect' : 'connect', ask);
    }),
  );
}

export function createHttpClient(options: HttpClientOptions): HttpClient {
  const { refusePublic, lookup = systemLookup, whenFree = (handOver) => handOver() } = options;
  const guard = createAddressGuard(options.allowNetworks);
  const nextFreeLap = oneEachLap();
  const ownLap = () => whenFree(nextFreeLap);
  allowSlowConnections();

  // Pooled connections skip the look-up, so those opened under the exception are kept apart.
  const agents = { guarded: keptAliveAgents(), typed: keptAliveAgents() };

  function objection(address: string, typed: boolean): NetError | null {
    if (guard.isPublic(address)) return refusePublic ? new NetError('blocked', refusePublic) : null;
    if (typed || guard.isListed(address)) return null;

    return new NetError(
      'blocked',
      `${address} is a private address; add its range to MANNERLY_ALLOW_NETWORKS to reach it`,
    );
  }

  function guardedLookup(typed: boolean): LookupFunction {
    return (hostname, wanted, callback) =>
      lookup(hostname, { ...wanted, all: true }, (error, answer) => {
        if (error && refusePublic) return callback(new NetError('blocked', refusePublic), []);
        if (error || typeof answer === 'string') return callback(error, []);

        const usable = answer.filter(({ address }) => !objection(address, typed));
        const [first] = usable;
        if (!first) return callback(objection(answer[0]?.address ?? '0.0.0.0', false), []);

        return wanted.all ? callback(null, usable) : callback(null, first.address, first.family);
      });
  }

  async function send(request: HttpRequest): Promise<HttpResponse> {
    const { url, typedUrl } = request;
    if (!/^https?:$/.test(url.protocol)) throw new NetError('blocked', 'only http and https are spoken');

    const typed = typedUrl !== undefined && isTypedAddress(url) && new URL(typedUrl).origin === url.origin;
    const refusal = isIP(bareHostname(url)) ? objection(bareHostname(url), typed) : null;
    if (refusal) throw refusal;

    const couldOnlyBePublic = !isTypedAddress(url) && options.allowNetworks.length === 0;
    if (refusePublic && couldOnlyBePublic) throw new NetError('blocked', refusePublic);

    const askedAt = performance.now();
    // Rebuilt without its user name and password, which got would send as a login.
    const exchange = got.stream(url.origin + url.pathname + url.search, {
      method: request.method,
      headers: request.headers,
      body: request.body,
      signal: request.signal,
      agent: (typed ? agents.typed : agents.guarded).fresh(),
      dnsLookup: guardedLookup(typed),
      retry: { limit: 0 },
      followRedirect: false,
      throwHttpErrors: false,
      decompress: false,
      maxHeaderSize: MOST_HEADER_KIB * 1024,
    });
    limitTime(exchange, request.timeoutMs);
    if (request.mayLeave) askBeforeWriting(exchange, request.mayLeave);
    const fault = (error: unknown) => explain(error, exchange, request);

    const response = await new Promise<PlainResponse>((resolve, reject) => {
      exchange.once('response', resolve).on('error', (error) => reject(fault(error)));
    });
    const { statusCode, headers } = response;
    dropConnectionIfLate(response, askedAt);

    return { status: statusCode, headers, ...bodyReader(exchange, headers, fault, ownLap) };
  }

  return {
    request: send,
    close() {
      for (const pool of Object.values(agents)) pool.close();
    },
  };
}
