import { expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE } from '@mannerly/platform';
import { createFetcher } from '@mannerly/fetcher';
import { FEED_SAMPLES } from '@mannerly/merchants';
import { brokenCatalogPromises, catalogOf, urlset } from '@mannerly/simweb';
import { merchantWorld } from '../../test/merchant-world.ts';
import { testServer } from '../../test/server.ts';

const { world, add, visitor, claimant, newShop, provedShop } = merchantWorld();

const paths = (site) => site.log.map(({ path }) => path);
const limitsAt = async (site) => (await world.admin.get(`/api/v1/hosts/${site.host}`)).body;
const open = async () => (await world.admin.get('/api/v1/merchant-requests')).body.requests;
const decide = (id: number, decision = 'approve', note?: string) =>
  world.admin.post(`/api/v1/merchant-requests/${id}`, { decision, note });

test('a stranger gets nothing but robots.txt fetched, once, and can change nothing', async () => {
  const shop = await newShop();
  const stranger = await claimant({ ...shop, url: `${shop.url}/products/1?x=1` });
  expect(shop.log).toEqual([]);

  for (const action of ['check', 'stop', 'feed']) {
    const answer = await stranger.act(action, `${shop.url}/feed.xml`);
    expect(answer).toMatchObject({
      status: 403,
      text: expect.stringContaining('The code is not in our copy'),
    });
  }
  await world.system.pass(DAY);

  expect(paths(shop)).toEqual(['/robots.txt']);
  expect(await limitsAt(shop)).toMatchObject({ stopped: false });
  expect(await open()).toEqual([]);
});

test('a redirect of robots.txt leads a stranger to no other file, and does not count as "no rules"', async () => {
  const shop = await newShop();
  shop.fault('/robots.txt', { redirect: '/rules.txt' });
  shop.set('/rules.txt', { type: 'text/plain', body: 'User-agent: *\nDisallow: /' });
  const stranger = await claimant(shop);

  expect((await stranger.act('check')).text).toContain('could not read your robots.txt');
  await stranger.act('check');
  expect(paths(shop)).toEqual(['/robots.txt']);

  await add('store', { id: 'shop', url: shop.url });
  await world.system.pass(MINUTE);
  expect(new Set(paths(shop))).toEqual(new Set(['/robots.txt', '/rules.txt']));
});

test('a private address that the operator has not allowed is not reached', async () => {
  const shop = await newShop();
  const settings = { ...world.system.settings, allowNetworks: [] };
  const guarded = await testServer({
    ...world.system,
    fetcher: createFetcher({ ...world.system, settings }),
  });
  const { link } = await claimant(shop);

  const answer = await guarded.app.inject({
    method: 'POST',
    url: link,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    payload: 'action=check',
  });
  await guarded.close();

  expect(answer.body).toContain('could not read your robots.txt');
  expect(shop.log).toEqual([]);
});

test("one person's code opens nothing for another, nor at another shop", async () => {
  const { shop, owner } = await provedShop();

  expect((await (await claimant(shop)).act('stop')).status).toBe(403);
  expect((await visitor().get(`/merchants/shop/${owner.line.split(' ').at(-1)}`)).status).toBe(404);
  expect((await owner.act('exclude', 'https://other.example/a')).status).toBe(400);
});

test('the link is not stored, cached, indexed or sent as a referrer', async () => {
  const { owner } = await provedShop();
  const secret = /shop\/([\w-]+)/.exec(owner.link)![1];

  expect(JSON.stringify(await world.database.dump())).not.toContain(secret);
  for (const { headers } of [await owner.page(), await owner.act('slow', '1'), await owner.act('nonsense')])
    expect(headers).toMatchObject({
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
      'x-robots-tag': 'noindex',
    });
});

test('the link lapses when the code leaves the file, with its request, and is then forgotten', async () => {
  const { shop, owner } = await provedShop();
  await owner.act('feed', '/feed.xml');
  owner.publish('');
  await world.system.pass(HOUR);

  expect((await decide((await open())[0].id)).body.message).toContain('no longer');
  expect((await owner.page()).text).not.toContain('Our visits');

  shop.fault('/robots.txt', { status: 503 });
  await world.system.pass(HOUR);
  expect((await owner.act('stop')).status).toBe(403);

  await world.system.pass(7 * DAY);
  expect((await owner.page()).status).toBe(404);
});

test('a merchant slows us and excludes paths, and takes both back', async () => {
  const { shop, owner } = await provedShop();

  await owner.act('slow', '2,5');
  await owner.act('exclude', `/outlet/\r\n${shop.url}/b2b/\r\n/<b>x\r\n`);
  expect(await limitsAt(shop)).toMatchObject({ delayMs: 2500, excluded: ['/<b>x', '/b2b/', '/outlet/'] });
  expect((await owner.page()).html).toContain('/&lt;b&gt;');

  for (const bad of ['', '-1', 'soon', '1e9']) expect((await owner.act('slow', bad)).status).toBe(400);

  await owner.act('slow', '0');
  await owner.act('include', '/b2b/');
  expect(await limitsAt(shop)).toMatchObject({ delayMs: 0, excluded: ['/<b>x', '/outlet/'] });
});

test('while robots.txt cannot be read, a merchant can ask less of us but not more, and for a week', async () => {
  const { shop, owner } = await provedShop();
  shop.fault('/robots.txt', { status: 503 });
  await world.system.pass(2 * HOUR);

  expect((await owner.act('slow', '10')).status).toBe(303);
  expect((await owner.act('slow', '1')).text).toContain('Nothing was changed');
  expect((await owner.act('feed', '/feed.xml')).text).toContain('Nothing was changed');

  await world.system.pass(7 * DAY);
  expect((await owner.act('slow', '20')).status).toBe(403);
  expect(await limitsAt(shop)).toMatchObject({ delayMs: 10_000 });
});

test('after a stop not even robots.txt is read, and only the operator brings us back', async () => {
  const { shop, owner } = await provedShop();
  await owner.act('stop');
  await world.system.pass(30 * DAY);

  expect((await owner.page()).text).toContain('Stopped.');
  await owner.act('resume');
  expect(shop.log).toHaveLength(1);
  expect(await limitsAt(shop)).toMatchObject({ stopped: true });

  await decide((await open())[0].id);
  expect(await limitsAt(shop)).toMatchObject({ stopped: false });
});

test("a named file cannot hold the operator's secrets, a login or another literal address", async () => {
  const { shop, owner } = await provedShop();
  const other = await newShop();

  for (const address of [
    `${shop.url}/f?k=\${HOOK_SECRET}`,
    `${other.url}/f`,
    'https://a:b@shop.example/f',
    'ftp://shop.example/f',
    'feed',
  ])
    expect((await owner.act('feed', address)).status).toBe(400);
  expect(await open()).toEqual([]);
});

test('only the request on the operator’s screen can be approved, and a refusal reaches the merchant', async () => {
  const { shop, owner } = await provedShop();
  await owner.act('feed', '/first.xml');
  const [first] = await open();
  await owner.act('feed', '/second.xml');

  expect((await decide(first.id)).status).toBe(400);
  await decide((await open())[0].id, 'decline', 'We list only kitchenware.');
  await world.system.pass(HOUR);

  expect((await owner.page()).text).toContain(`Declined ${shop.url}/second.xml We list only kitchenware.`);
  expect((await world.admin.get('/api/v1/sources')).body.sources).toEqual([]);
});

test('an approved sitemap starts a crawl, and an approved feed then replaces it', async () => {
  const { shop, owner } = await provedShop();
  shop.set('/maps/all.xml', urlset(shop.products.slice(1).map(({ path }) => shop.url + path)));
  shop.set('/feed.xml', catalogOf(shop));

  await owner.act('sitemap', '/maps/all.xml');
  await decide((await open())[0].id);
  await world.system.pass(MINUTE);
  expect((await owner.page()).text).toContain('Listed 2 ');

  await owner.act('feed', '/feed.xml');
  await decide((await open())[0].id);
  await world.system.pass(MINUTE);
  expect((await owner.page()).text).toContain('Listed 3 ');
  expect((await world.admin.get('/api/v1/sources')).body.sources).toHaveLength(1);
});

test('a Shopify shop is listed in the currency that the operator gives, and sees its own clicks alone', async () => {
  const [{ shop, owner }, other] = [await provedShop(), await provedShop()];
  shop.set('/products.json', { body: FEED_SAMPLES.Shopify });
  await owner.act('feed', '/products.json');
  const [{ id }] = await open();
  await world.admin.post(`/api/v1/merchant-requests/${id}`, { decision: 'approve', currency: 'eur' });
  await world.system.pass(MINUTE);

  const offer = await world.system.db.prisma.offer.findFirstOrThrow();
  for (const _ of [1, 2]) await world.admin.post(`/api/v1/offers/${offer.id}/clicks`);

  expect((await owner.page()).text).toMatch(/€129\.90.* In all 2 Product Clicks Arvo Kettle 1\.7 l 2 Day /);
  expect((await other.owner.page()).text).toContain('In all 0 ');
  expect(brokenCatalogPromises(shop.log, { path: '/products.json?limit=250&page={page}' })).toEqual([]);
});

test('a store from sources.yaml takes an approved feed, and keeps it when the file is applied again', async () => {
  const { shop, owner } = await provedShop();
  await world.system.apply({ stores: [{ id: 'shop', url: shop.url }] });
  await owner.act('feed', '/feed.xml');
  const [{ id, url }] = await open();

  expect((await decide(id)).status).toBe(204);
  await world.system.apply({ stores: [{ id: 'shop', url: shop.url }] });

  expect((await world.admin.get('/api/v1/sources/shop/settings')).body.entry.catalog).toEqual({ url });
});

test('one visitor gets only so many links', async () => {
  const browser = visitor();
  const statuses = [];
  for (let n = 0; n < 21; n++)
    statuses.push((await browser.post('/merchants/links', { shop: `shop${n}.example` })).status);

  expect(statuses).toEqual([...Array(20).fill(303), 429]);
});
