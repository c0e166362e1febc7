import type { HttpRequest } from '@mannerly/net';
import type { Language } from '@mannerly/text';
import type { StoredEvent } from '../event.ts';

export type Post = Pick<HttpRequest, 'url' | 'headers' | 'body' | 'typedUrl'>;

/** What an answer other than 2xx means. */
export type Verdict =
  /** Try again later. */
  | 'failed'
  /** Not there, as during a deployment. It is tried again, and switched off if it never comes back. */
  | 'missing'
  /** The same request would be refused again. */
  | 'refused'
  /** Our own credentials or project are refused, whoever the push is for. */
  | 'unauthorised'
  /** The device has unsubscribed. */
  | 'gone'
  /** The server says that it is gone, but only its operator can tell whether for good. */
  | 'switched-off';

/** An event, and whom it is for. */
export interface Outgoing<Address> {
  event: StoredEvent;
  address: Address;
  language: Language;
}

/** A service's limit on each sender: a burst of requests, and then one every so often. */
export interface Pace {
  burst: number;
  everyMs: number;
}

export interface Channel<Address> {
  /** A device wants only the latest state, while it is fresh. A webhook keeps a record and gets them all. */
  toDevice: boolean;
  /** Requests in flight to one receiver, from one worker. */
  atOnce: number;
  /** The same, counting slow requests too. Above `atOnce`, they do not keep others waiting. */
  mostOpen?: number;
  pace?: Pace;
  firstRetryMs: number;
  /** What a 429 means when it has no `Retry-After`. */
  pauseAfter429Ms?: number;
  /** Throws `InputError` when a setting that it needs is missing. */
  prepare(outgoing: Outgoing<Address>, now: Date): Post | Promise<Post>;
  judge(status: number, body: string, earlierFailures: number): Verdict;
}

export function isGone(status: number): boolean {
  return status === 404 || status === 410;
}

export function failedOrRefused(status: number): Verdict {
  return status >= 500 || status === 408 || status === 429 ? 'failed' : 'refused';
}

export const JSON_TYPE = { 'content-type': 'application/json' };
