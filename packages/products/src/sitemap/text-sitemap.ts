import { InputError } from '@mannerly/platform/errors';
import { SITEMAP_LIMITS, type SitemapFormat, type WrittenEntry } from './entry.ts';

const ADDRESS = /^\s*https?:\/\//i;

/** One address a line. Other lines are passed over. */
export function textSitemap(): SitemapFormat {
  let unfinished = '';
  let hasAddress = false;

  function write(text: string): WrittenEntry[] {
    const lines = (unfinished + text).split(/[\r\n]+/);

    // Kept just long enough to be refused for its length.
    unfinished = lines.pop()?.slice(0, 2 * SITEMAP_LIMITS.urlLength) ?? '';

    const addresses = lines.filter((line) => ADDRESS.test(line));
    hasAddress ||= addresses.length > 0;

    return addresses.map((location) => ({ kind: 'page', location, date: '' }));
  }

  return {
    write,

    end() {
      const last = write('\n');
      if (!hasAddress) throw new InputError('it is not a sitemap: it is neither XML nor a list of addresses');

      return last;
    },
  };
}
