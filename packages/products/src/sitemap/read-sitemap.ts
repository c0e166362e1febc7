import { InputError } from '@mannerly/platform/errors';
import { type Body, unpack } from '@mannerly/net/body';
import { decodeTextStream } from '@mannerly/net/text';
import {
  SITEMAP_LIMITS,
  type SitemapEntry,
  type SitemapFormat,
  type WrittenEntry,
  readEntry,
} from './entry.ts';
import { textSitemap } from './text-sitemap.ts';
import { xmlSitemap } from './xml-sitemap.ts';

export interface SitemapOptions {
  /** Where the sitemap came from. Without it, relative addresses are left out. */
  url: string | null;
  contentType?: string | null;
}

/** File names and content types lie, so the text decides. A server's warning may come before the first tag. */
function formatOf(start: string): SitemapFormat {
  return start.includes('<') && !/^\s*https?:/i.test(start) ? xmlSitemap() : textSitemap();
}

async function* writtenEntries(texts: AsyncIterable<string>): AsyncGenerator<WrittenEntry[]> {
  let format: SitemapFormat | undefined;

  for await (const text of texts) {
    if (!format && !text.trim()) continue;

    format ??= formatOf(text);
    yield format.write(text);
  }

  if (!format) throw new InputError('it is empty');
  yield format.end();
}

/**
 * Streams the entries of a sitemap, an index, a feed or a plain list, gzipped or not.
 * A file that is cut short or passes a limit gives its good entries first, then throws `InputError`.
 */
export async function* readSitemap(body: Body, options: SitemapOptions): AsyncGenerator<SitemapEntry> {
  const base = URL.parse(options.url ?? '');
  const texts = decodeTextStream(unpack(body, SITEMAP_LIMITS.bytes), options.contentType);
  let count = 0;

  for await (const batch of writtenEntries(texts)) {
    for (const written of batch) {
      count += 1;
      if (count > SITEMAP_LIMITS.entries) {
        throw new InputError(`it has more than ${SITEMAP_LIMITS.entries.toLocaleString('en')} entries`);
      }

      const entry = readEntry(written, base);
      if (entry) yield entry;
    }
  }
}
