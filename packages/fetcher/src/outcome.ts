import type { Body, NetErrorCode } from '@mannerly/net';

export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

interface Attempt {
  /** When the site last answered, or a request to it failed. Null if nothing was sent. */
  askedAt: Date | null;
}

interface Answered {
  askedAt: Date;
  /** After redirects. */
  url: URL;
  validators: Validators;
}

export interface Changed extends Answered {
  kind: 'changed';
  body: Body;
  hash: string;
  contentType: string | null;
}

/** A 304, or a body identical to the last one. */
interface Unchanged extends Answered {
  kind: 'unchanged';
  notModified: boolean;
}

/** The answer to a HEAD. */
export interface Probed extends Answered {
  kind: 'probed';
  /** The site's own clock. */
  date: string | null;
}

export type NotRead = Attempt & { problem: string } & (
    | { kind: 'gone' }
    /** The caller chose not to follow a redirect. */
    | { kind: 'redirected'; to: URL }
    /** By robots.txt, or by the site owner's request. */
    | { kind: 'disallowed' }
    /** The site told us to go away, and is closed until then. */
    | { kind: 'refused'; until: Date }
    /** Not now. With no time, not until the operator resumes the host. */
    | { kind: 'deferred'; until: Date | null }
    | {
        kind: 'failed';
        cause: NetErrorCode | 'status' | 'robots' | 'too-large' | 'redirect';
        /** Null if no answer began. */
        status: number | null;
      }
  );

export type Fetched = Changed | Unchanged | NotRead;

export function deferred(until: Date | null, problem: string): NotRead {
  return { kind: 'deferred', until, problem, askedAt: null };
}
