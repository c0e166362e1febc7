import { SITEMAP_DOWNLOAD, isOffLimits } from '@mannerly/products/limits';
import { readSitemap } from '@mannerly/products/sitemap';
import { parseUrl, withInput } from '../input.ts';
import { print } from '../output.ts';

export async function inspectSitemap(fileOrUrl: string, savedFrom?: string): Promise<void> {
  const given = savedFrom === undefined ? null : parseUrl(savedFrom).href;

  await withInput(
    fileOrUrl,
    { kind: 'crawl', limits: SITEMAP_DOWNLOAD, follow: (to) => !isOffLimits(to) },
    ({ body, url, contentType }) =>
      print(readSitemap(body, { url: given ?? url, contentType }), { columns: ['kind', 'url', 'lastmod'] }),
  );
}
