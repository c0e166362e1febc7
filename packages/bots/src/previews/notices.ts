import { counted } from '@mannerly/text';
import { type NoticeSourceEntry, previewNotices } from '@mannerly/notices';
import type { Platform } from '@mannerly/polling';
import { type Preview, RECORDS_SHOWN } from './finding.ts';

export async function previewNoticeList(platform: Platform, entry: NoticeSourceEntry): Promise<Preview> {
  const { kind, notices, warnings } = await previewNotices(platform, {
    ...entry,
    url: (entry.feed ?? entry.page)!,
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
