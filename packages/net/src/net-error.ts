export type NetErrorCode =
  /** The address guard refused it. */
  | 'blocked'
  /** No connection was made, so the site saw nothing. */
  | 'unreachable'
  /** The site had closed a kept-alive connection, which says nothing about its health. */
  | 'stale-connection'
  /** The request was no longer allowed when its connection was ready, so none of it was sent. */
  | 'withheld'
  | 'timeout'
  | 'cancelled'
  | 'broken';

/** A request that got no whole answer. It holds no URL or header, so it is safe to log and to show. */
export class NetError extends Error {
  override name = 'NetError';
  readonly code: NetErrorCode;

  constructor(code: NetErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
