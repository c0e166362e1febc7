import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { sql } from '@mannerly/db';
import { readOwnerRequests, recordOwnerRequest } from '@mannerly/fetcher';
import { storeKind, storeToCrawl } from '@mannerly/products';
import { applySources, testDatabase, testPlatform } from '@mannerly/testing';
import { applySourcesFile, duration, parseSourcesFile, pauseSource } from '@mannerly/sources';

const parse = (text) => parseSourcesFile(text, { name: 'sources.yaml', kinds: [storeKind], env: {} });
const SHOP = 'stores:\n  - id: shop\n    url: https://shop.example\n';

describe('reading the file', () => {
  test.each([
    [
      `${SHOP}    concurency: 3`,
      'line 4: stores[0].concurency is not a known key; did you mean "concurrency"?',
    ],
    [`${SHOP}    concurrency: 9`, 'line 4: stores[0].concurrency must be a whole number from 2 to 5'],
    ['stores:\n\n  - id: shop', 'line 3: stores[0].url is missing; add it'],
    ['stores:\n  - id: shop\n    url: shop.example', 'line 3: stores[0].url must be a whole web address'],
    ['stores:\n  id: shop', 'line 1: stores must be a list'],
    ['Stores: []', 'line 1: Stores is not a known key; did you mean "stores"?'],
    [`${SHOP}  - id: shop\n    url: https://b.example`, 'line 4: stores[1].id repeats "shop"'],
    [
      `${SHOP}  - id: b\n    url: https://www.shop.example/tr`,
      'line 5: stores[1].url is the same site as "shop"',
    ],
    ['stores:\n\t- id: shop', 'line 2: Tabs are not allowed'],
    ['bots:\n  products: { name: Shop24 }', 'line 2: bots.products.name may hold only the letters'],
    [
      'webhooks:\n  - url: https://a.example\n    secret: ${HOOK}',
      'line 3: webhooks[0].secret uses ${HOOK}, which is not set',
    ],
  ])('%j is refused with its line, key and fix', (text, message) => {
    expect(() => parse(text)).toThrow(`sources.yaml, ${message}`);
  });

  test('blank sections and keys are absent, and numbers meant as names keep their spelling', () => {
    const file = parse(
      'operator:\nbots:\n  products: { version: 1.10 }\nstores:\n  - id: 007\n    name:\n    url: https://a.example\r\n',
    );

    expect(file.bots).toEqual({ products: { version: '1.10' } });
    expect(file.sources.map(({ entry }) => entry)).toEqual([{ id: '007', url: 'https://a.example' }]);
  });

  test('a file copied from a web page reads like a typed one', () => {
    const copied =
      '```yaml\rstores:\r\u00a0\u00a0- id:\u00a0shop\r    url: https://shop.example\r    concurrency: "3"\r```';

    expect(parse(copied).sources[0].entry).toEqual(parse(`${SHOP}    concurrency: 3`).sources[0].entry);
  });

  test('durations are read as people write them', () => {
    expect(['90s', '15 min', '2 Hours', '1d', '15', 'soon'].map(duration)).toEqual([
      90_000,
      900_000,
      7_200_000,
      86_400_000,
      null,
      null,
    ]);
  });
});

describe('applying it', () => {
  let database, platform;

  beforeAll(async () => (platform = await testPlatform((database = await testDatabase()))));
  beforeEach(() => database.reset());
  afterAll(async () => {
    await platform.close();
    await database.close();
  });

  const apply = async (text) =>
    (await applySources(platform, [storeKind], text)).map(({ id, change }) => `${id} ${change}`);
  const stored = () => platform.db.query(sql`SELECT id, paused_by FROM sources ORDER BY id`);

  test('a source that leaves the file is paused, and resumes when it comes back', async () => {
    expect(await apply(SHOP)).toEqual(['shop added']);
    expect(await apply(SHOP)).toEqual(['shop unchanged']);
    expect(await apply(`${SHOP}    concurrency: 3`)).toEqual(['shop updated']);
    expect(await apply('')).toEqual(['shop paused']);
    expect(await apply(SHOP)).toEqual(['shop resumed']);
  });

  test('sources added another way, the operator’s pauses and site owners’ requests are untouched', async () => {
    await storeToCrawl(platform, new URL('https://other.example'));
    await apply(SHOP);
    await pauseSource(platform.db, 'shop', new Date());
    await recordOwnerRequest(platform.db, 'shop.example', { action: 'stop' }, new Date());
    await apply(`${SHOP}    name: Shop`);

    expect(await stored()).toEqual([
      { id: 'other.example', pausedBy: null },
      { id: 'shop', pausedBy: 'operator' },
    ]);
    expect((await readOwnerRequests(platform.db, 'shop.example')).stopped).toBe(true);
  });

  test('a store first added by crawl takes the id that the file gives it', async () => {
    await storeToCrawl(platform, new URL('https://www.shop.example'));

    expect(await apply(SHOP)).toEqual(['shop renamed']);
    expect(await stored()).toEqual([{ id: 'shop', pausedBy: null }]);
  });

  test('an id or a site that one entry gives up is free for a later one', async () => {
    const stores = (sites) => ({
      stores: Object.entries(sites).map(([id, site]) => ({ id, url: `https://${String(site)}.example` })),
    });
    await apply(stores({ a: 'one', b: 'two', c: 'three' }));

    expect(await apply(stores({ d: 'one', a: 'two', c: 'four', b: 'three' }))).toEqual([
      'd renamed',
      'a renamed',
      'c updated',
      'b added',
    ]);
    expect(
      await platform.db.query(sql`SELECT id, host FROM sources JOIN stores ON source_id = id ORDER BY id`),
    ).toEqual([
      { id: 'a', host: 'two.example' },
      { id: 'b', host: 'three.example' },
      { id: 'c', host: 'four.example' },
      { id: 'd', host: 'one.example' },
    ]);
  });

  test('each of many sources gets its own feeds, and loses only its own', async () => {
    const store = (id, file) => ({
      id,
      url: `https://${id}.example`,
      catalog: `https://${id}.example/${file}`,
    });
    await apply({ stores: [store('a', 'old'), store('b', 'old'), store('c', 'old')] });
    await apply({ stores: [store('a', 'new'), { ...store('b', 'old'), name: 'B' }, store('c', 'old')] });

    expect(await platform.db.query(sql`SELECT source_id, url FROM feeds WHERE active ORDER BY 1`)).toEqual([
      { sourceId: 'a', url: 'https://a.example/new' },
      { sourceId: 'b', url: 'https://b.example/old' },
      { sourceId: 'c', url: 'https://c.example/old' },
    ]);
  });

  test('a dry run changes nothing', async () => {
    expect(await applySourcesFile(platform, parse(SHOP), { dryRun: true })).toEqual([
      { kind: 'store', id: 'shop', change: 'added' },
    ]);
    expect(await stored()).toEqual([]);
  });

  test('a file that is refused half way changes nothing', async () => {
    await apply(`${SHOP}  - id: b\n    url: https://b.example`);
    const clash =
      'stores:\n  - { id: new, url: "https://new.example" }\n  - { id: shop, url: "https://b.example" }';

    await expect(apply(clash)).rejects.toThrow('same site');
    expect((await stored()).map(({ id }) => id)).toEqual(['b', 'shop']);
  });
});
