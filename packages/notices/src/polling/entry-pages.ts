import { CONDUCT, InputError } from '@mannerly/platform';
import type { NotRead, Turn } from '@mannerly/fetcher';
import { DOWNLOAD } from '../limits.ts';
import { readEntryPage } from '../pages/entry-text.ts';
import type { TextRules } from '../rules.ts';
import type { PageMark } from '../storage/list-entries.ts';
import { documentOf } from './document.ts';

export interface ReadPage {
  html: string;
  mark: PageMark;
}

export type PageResult =
  | ({ kind: 'read' } & ReadPage)
  /** The site does not offer the page, or not to us. Asking again would be pestering. */
  | { kind: 'withheld'; problem: string }
  | { kind: 'failed'; problem: string }
  /** No request was sent. */
  | { kind: 'postponed'; problem: string };

export type PageReader = (
  link: string,
  before?: ReadPage | null,
  beforeSend?: () => Promise<void>,
) => Promise<PageResult>;

const PAGES_A_POLL = 100;

function kindOf(outcome: NotRead): Exclude<PageResult['kind'], 'read'> {
  if (outcome.kind === 'deferred') return 'postponed';
  if (outcome.kind !== 'failed') return outcome.kind === 'refused' ? 'failed' : 'withheld';

  const isFinal =
    ['blocked', 'too-large', 'redirect'].includes(outcome.cause) || [401, 403].includes(outcome.status ?? 0);

  return isFinal ? 'withheld' : 'failed';
}

/** Reads entries' pages for one poll. Once the site shows trouble, it is left in peace until the next. */
export function pageReader(turn: Turn, typedUrl: string, rules: TextRules, now: Date): PageReader {
  let visits = 0;
  let stopped: string | null = null;

  return async (link, before, beforeSend) => {
    if (stopped || ++visits > PAGES_A_POLL)
      return { kind: 'postponed', problem: stopped ?? 'some pages wait their turn' };

    // The list says that the entry changed, so validators that say otherwise may be stuck.
    const isExcused = before && now.getTime() - before.mark.unconditionalAt > CONDUCT.unconditionalEvery;
    const known = isExcused ? { ...before.mark, etag: null, lastModified: null } : before?.mark;
    const fetched = await turn.get(new URL(link), {
      ...DOWNLOAD,
      typedUrl,
      known,
      beforeSend,
      patient: true,
    });
    const unconditionalAt = isExcused
      ? (fetched.askedAt ?? now).getTime()
      : (before?.mark.unconditionalAt ?? 0);

    if (fetched.kind === 'unchanged') {
      if (!before) return { kind: 'failed', problem: `${link}: it sent no body` };

      return {
        kind: 'read',
        html: before.html,
        mark: { ...before.mark, ...fetched.validators, unconditionalAt },
      };
    }

    if (fetched.kind !== 'changed') {
      const [kind, problem] = [kindOf(fetched), `${link}: ${fetched.problem}`];
      if (kind === 'failed' || (fetched.kind === 'failed' && fetched.status === 403)) stopped = problem;

      return { kind, problem };
    }

    try {
      const html = readEntryPage(await documentOf(fetched), rules);

      return { kind: 'read', html, mark: { ...fetched.validators, hash: fetched.hash, unconditionalAt } };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;

      return { kind: 'failed', problem: `${link}: ${error.message}` };
    } finally {
      await fetched.body.close();
    }
  };
}
