import type { IncomingHttpHeaders } from 'node:http';
import { DAY } from '@mannerly/platform';
import { type HttpResponse, parseHttpDate } from '@mannerly/net';
import { answered } from './exchange.ts';
import type { Fetched, Probed, Validators } from './outcome.ts';

export interface Known extends Validators {
  hash: string | null;
}

export interface Asked {
  url: URL;
  method: 'GET' | 'HEAD';
  known: Known | undefined;
  maxBytes: number;
  spool?: boolean;
}

function validatorsOf(headers: IncomingHttpHeaders, now: Date): Validators {
  const lastModified = headers['last-modified'] ?? null;
  const siteNow = Math.max(parseHttpDate(headers.date) || 0, now.getTime());

  // Sent back, a date far in the future would get a 304 for every change until then. RFC 9110 caps it at `Date`.
  const isAhead = parseHttpDate(lastModified) > siteNow + DAY;

  return {
    etag: headers.etag ?? null,
    lastModified: isAhead ? new Date(siteNow).toUTCString() : lastModified,
  };
}

/** Names an answer that is neither a refusal nor a redirect. */
export async function judge(
  { url, method, known, maxBytes, spool }: Asked,
  response: HttpResponse,
  askedAt: Date,
): Promise<{ result: Fetched | Probed; countAs?: string; bytes?: number }> {
  const { status, headers } = response;
  const answer = { url, askedAt, validators: validatorsOf(headers, askedAt) };

  if (status === 304 && (known?.etag || known?.lastModified)) {
    // A 304 updates the validators that it carries (RFC 9111, section 4.3.4).
    const { etag, lastModified } = answer.validators;
    const validators = { etag: etag ?? known.etag, lastModified: lastModified ?? known.lastModified };

    return {
      result: { kind: 'unchanged', ...answer, validators, notModified: true },
      countAs: 'not-modified',
    };
  }

  if (status === 404 || status === 410)
    return { result: { kind: 'gone', problem: answered(status), askedAt } };

  // Other 2xx answers, such as a firewall's 202, are not the document.
  if (status !== 200 && status !== 203) {
    return { result: { kind: 'failed', cause: 'status', status, problem: answered(status), askedAt } };
  }

  if (method === 'HEAD') return { result: { kind: 'probed', ...answer, date: headers.date ?? null } };

  const { body, hash } = await (spool ? response.spool(maxBytes) : response.read(maxBytes));

  if (hash === known?.hash) {
    await body.close();
    return { result: { kind: 'unchanged', ...answer, notModified: false }, bytes: body.size };
  }

  const contentType = headers['content-type'] ?? null;

  return { result: { kind: 'changed', ...answer, body, hash, contentType }, bytes: body.size };
}
