import { CONDUCT } from '@mannerly/platform';
import { type OneRead, type Platform, fetchOnce } from '@mannerly/polling';
import { DOWNLOAD } from '../limits.ts';
import { listDocumentOf } from '../polling/document.ts';
import { pageReader } from '../polling/entry-pages.ts';
import { type Inspecting, type Inspection, inspectList } from '../reading/inspect.ts';
import type { ListKind } from '../reading/list.ts';
import type { ReadingRules } from '../rules.ts';

export interface PreviewRequest extends ReadingRules, Pick<OneRead, 'copies' | 'keepMs'> {
  url: string;
  /** Told from the content unless given. */
  kind?: ListKind;
  headers?: Record<string, string>;
  link?: string;
}

/** Enough to see whether `body` is right, and for a footer to repeat. */
const PAGES_SHOWN = 3;

/**
 * What a source with these settings would read now. It goes through the fetcher like any poll, and stores
 * no notice. Throws `InputError` with the reason if the address cannot be read.
 */
export function previewNotices(
  platform: Platform,
  { url, kind, headers, link: shownAs, copies, keepMs, ...rules }: PreviewRequest,
): Promise<Inspection> {
  const read = { url, headers, kind: 'notices', limits: DOWNLOAD, gapMs: CONDUCT.notices.pollEvery } as const;

  return fetchOnce(platform, { ...read, copies, keepMs }, async (fetched, turn) => {
    const readPage = pageReader(turn, url, rules, fetched.askedAt);
    const problems: string[] = [];
    let pagesLeft = PAGES_SHOWN;

    const pageOf: Inspecting['pageOf'] = async ({ link }, isEnded) => {
      if (!rules.body || !link || isEnded || pagesLeft-- <= 0) return null;

      const result = await readPage(link);
      if (result.kind === 'read') return result.html;

      problems.push(result.problem);
      return null;
    };

    const document = await listDocumentOf(fetched, { ...read, link: shownAs }, platform.settings.env);
    const inspection = await inspectList(document, rules, { kind, pageOf });

    return { ...inspection, warnings: [...new Set([...inspection.warnings, ...problems])] };
  });
}
