import { counted } from '@mannerly/text';
import { type NoticeEntry, previewNotices } from '@mannerly/notices';
import type { StoreEntry } from '@mannerly/products';
import type { Platform, SourceEntry } from '@mannerly/polling';
import type { SourceKind } from '@mannerly/sources';
import type { TransitEntry } from '@mannerly/transit';
import { type Preview, RECORDS_SHOWN } from './finding.ts';
import { previewShop } from './stores.ts';
import { previewTransit } from './transit.ts';

async function previewNoticeList(platform: Platform, entry: NoticeEntry): Promise<Preview> {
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

/** Reads a source that is not stored yet, through the fetcher and under every promise, and keeps none of its data. */
export function previewSource(
  platform: Platform,
  kind: SourceKind['kind'],
  entry: SourceEntry,
): Promise<Preview> {
  switch (kind) {
    case 'store':
      return previewShop(platform, entry as StoreEntry);
    case 'notices':
      return previewNoticeList(platform, entry as NoticeEntry);
    case 'transit':
      return previewTransit(platform, entry as TransitEntry);
  }
}
