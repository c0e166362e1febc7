import { expect, test } from '@jest/globals';
import { startNoticeBoard, startShop } from '@mannerly/simweb';
import { load } from 'cheerio';
import { sharedWorld } from '../../test/world.ts';

const world = sharedWorld();
const page = async (query = '') => load((await world.anyone.get(`/bot${query}`)).body);

test('it prints the User-Agents that sites receive, and robots.txt lines that keep the bots out', async () => {
  const [shop, board] = await Promise.all([startShop({ products: 1 }), startNoticeBoard()]);
  const bots = { products: { name: 'CompareBot', version: '0.5' } };
  await world.system.apply({ bots });

  const $ = await page();
  for (const site of [shop, board])
    site.set('/robots.txt', { type: 'text/plain', body: $('#robots pre').last().text() });
  await world.system.apply({
    bots,
    stores: [{ id: 'shop', url: shop.url }],
    notices: [{ id: 'city', operator: 'City', feed: board.feedUrl }],
  });
  await world.system.pass(0);

  expect(shop.log[0].headers['user-agent']).toBe($('#products pre').text());
  expect(board.log[0].headers['user-agent']).toBe($('#notices pre').text());
  expect([...shop.log, ...board.log].map((request) => request.path)).toEqual(['/robots.txt', '/robots.txt']);
  await Promise.all([shop.close(), board.close()]);
});

test("the operator's details stay text, and the page has no script", async () => {
  await world.system.apply({
    operator: { name: '<script>Örnek</script>', email: 'shops@compare.example', replyWithin: '1 day' },
  });
  const $ = await page();

  expect($('#contact').text()).toContain('<script>Örnek</script>');
  expect($('#contact a').attr('href')).toBe('mailto:shops@compare.example');
  expect($('script')).toHaveLength(0);
});

test("it comes in the browser's language, unless the address names one", async () => {
  const { body } = await world.app.inject({
    url: '/bot',
    headers: { 'accept-language': 'de-DE,tr;q=0.8,en;q=0.5' },
  });

  expect(body).toContain('3 saat ile 24 saat');
  expect((await page('?lang=pl'))('#products').text()).toContain('od 3 godz. do 24 godz.');
  expect((await page('?lang=xx'))('#products').text()).toContain('every 3 hours to 24 hours');
});

test('it says when validators are left out, and what a bucket’s 403 for robots.txt means', async () => {
  const text = (await page())('main').text();

  expect(text).toContain('once in 1 hour for a feed, once in 7 days for a product page');
  expect(text).toContain('a 401 or 403 for that host’s robots.txt counts as no rules');
});
