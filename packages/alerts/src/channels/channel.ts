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

export interface Channel<Address> {
  /** Requests in flight to one receiver, from one worker. */
  atOnce: number;
  firstRetryMs: number;
  /** Throws `InputError` when a setting that it needs is missing. */
  prepare(outgoing: Outgoing<Address>, now: Date): Post | Promise<Post>;
  judge(status: number, body: string): Verdict;
}

export function isGone(status: number): boolean {
  return status === 404 || status === 410;
}

export function failedOrRefused(status: number): Verdict {
  return status >= 500 || status === 408 || status === 429 ? 'failed' : 'refused';
}

export const JSON_TYPE = { 'content-type': 'application/json' };
