import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { gzipSync } from 'node:zlib';

/** What a site holds at one path. */
export interface Resource {
  body: string | Buffer;
  /** `text/html; charset=utf-8` unless given. */
  type?: string;
  status?: number;
  headers?: Record<string, string>;
  /** Made from the body unless given. `false` sends none. */
  etag?: string | false;
  /** Sent as `Last-Modified` when given. */
  modifiedAt?: Date;
  /** Sends its validators but never answers 304, as many servers do. */
  ignoresConditions?: boolean;
  /** `false` answers in plain bytes even when gzip is accepted. */
  gzip?: boolean;
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

function isFresh(asked: IncomingHttpHeaders, validators: Record<string, string>): boolean {
  const { 'if-none-match': etag, 'if-modified-since': since } = asked;
  if (etag !== undefined) return etag === validators.etag;

  return Date.parse(since ?? '') >= Date.parse(validators['last-modified'] ?? '');
}

export function answerWith(resource: Resource, asked: IncomingHttpHeaders): Answer {
  const { status = 200, type = 'text/html; charset=utf-8', modifiedAt, gzip = true } = resource;
  const body = Buffer.from(resource.body);
  const headers: Record<string, string> = { 'content-type': type };

  if (status === 200) {
    const etag = resource.etag ?? `"${createHash('sha1').update(body).digest('hex').slice(0, 16)}"`;
    if (etag) headers.etag = etag;
    if (modifiedAt) headers['last-modified'] = modifiedAt.toUTCString();
  }
  Object.assign(headers, resource.headers);

  if (status === 200 && !resource.ignoresConditions && isFresh(asked, headers)) {
    return { status: 304, headers, body: Buffer.alloc(0) };
  }
  if (
    gzip &&
    body.length > 0 &&
    !headers['content-encoding'] &&
    /gzip/.test(asked['accept-encoding'] ?? '')
  ) {
    return {
      status,
      headers: { ...headers, 'content-encoding': 'gzip' },
      body: gzipSync(body, { level: 1 }),
    };
  }

  return { status, headers, body };
}
