import { counted } from '@mannerly/text';
import { type NoticeSourceEntry, previewNotices } from '@mannerly/notices';
import { CONDUCT } from '@mannerly/platform';
import type { Copies, Platform } from '@mannerly/polling';
import { type Preview, RECORDS_SHOWN } from './finding.ts';

export async function previewNoticeList(
  platform: Platform,
  entry: NoticeSourceEntry,
  copies: Copies,
): Promise<Preview> {
  const { kind, notices, warnings } = await previewNotices(platform, {
    ...entry,
    url: (entry.feed ?? entry.page)!,
    copies,
    // A page is not fetched again sooner than this unless it is known to have changed.
    keepMs: entry.page ? CONDUCT.notices.controlFetchEvery : undefined,
  });

  return {
    listKind: kind,
    facts: [`This ${kind} lists ${counted(notices.length, 'notice')}.`],
    warnings,
    records: notices.slice(0, RECORDS_SHOWN).map(({ headline, lines, status, text, url }) => ({
      headline,
      lines: lines.join(', '),
      status,
      text: text.slice(0, 200),
      url,
    })),
  };
}
