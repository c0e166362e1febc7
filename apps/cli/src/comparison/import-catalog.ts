import { InputError, expectShortLivedWork } from '@mannerly/platform';
import { importCatalogFile, finishMatching } from '@mannerly/products';
import { CATALOG_DOWNLOAD } from '@mannerly/products/catalog';
import { isUrl, withInput } from '../input.ts';
import { print, say } from '../output.ts';
import { withPlatform } from '../with-platform.ts';

export async function importCatalog(storeId: string, file: string): Promise<void> {
  if (isUrl(file)) throw new InputError('To read a catalog from the web, give the store `catalog: URL`.');

  expectShortLivedWork();
  await withPlatform(async (platform) => {
    const { problems, ...result } = await withInput(
      file,
      { kind: 'crawl', limits: CATALOG_DOWNLOAD },
      ({ body }) => importCatalogFile(platform, storeId, body),
    );

    for (const problem of problems) say(`${file}: ${problem}`);
    await finishMatching(platform.db, platform.clock.now());
    await print([result], { columns: ['offers', 'withdrawn', 'badRows', 'warning'] });
  });
}
