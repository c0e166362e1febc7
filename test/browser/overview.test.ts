import { expect, test } from '@jest/globals';
import { MINUTE } from '@mannerly/platform';
import { ALLOW_LOOPBACK, startWebhookReceiver } from '@mannerly/simweb';
import { alertSimulation } from '@mannerly/testing';
import { seriousFaults } from './browser.ts';
import { consoleWorld } from './console-world.ts';

const { world, started, open, press, provedShop } = consoleWorld();

test('the overview leads to a merchant’s request, and to a dead letter that a newer state has overtaken', async () => {
  const hook = await started(startWebhookReceiver());
  const alerts = await alertSimulation(world.database, { ...ALLOW_LOOPBACK, MANNERLY_DELIVERY_TRIES: '1' });
  await alerts.subscribe({ channel: 'webhook', address: { url: hook.url, secret: hook.secret } });
  await alerts.subscribe({
    channel: 'webhook',
    address: { url: `${hook.origin}/billing?token=sesame`, name: 'Billing' },
    topics: ['line:city:2'],
  });
  hook.fault({ status: 500, times: 1 });
  await alerts.publish({});
  await alerts.pass(MINUTE);
  await alerts.publish({ action: 'ended' });
  await alerts.courier.stop();
  await (await provedShop()).owner.act('feed', '/feed.xml');

  const page = await open('/admin');
  await page.getByText('1 merchant’s request is waiting').waitFor();
  await page.getByText('1 delivery has failed').waitFor();
  expect(await seriousFaults(page)).toEqual([]);

  await page.getByRole('link', { name: 'See the deliveries' }).click();
  await page.getByText(`${hook.origin} (Billing)`).waitFor();
  await press(page, 'Send again', '/replay');
  await page.getByText('Dropped, because a newer state of the same thing has already gone: 1.').waitFor();
});

test('the operator’s name for /bot is set in the console', async () => {
  const page = await open('/admin');
  await page.getByRole('link', { name: 'Who runs the bots' }).click();
  await page.getByLabel('Name').fill('Örnek Ltd.');
  await page.getByLabel('E-mail').fill('shops at compare.example');
  await press(page, 'Save', '/operator');
  expect(await page.getByRole('alert').innerText()).toBe('“E-mail” must be an e-mail address');

  await page.getByLabel('E-mail').fill('shops@compare.example');
  await press(page, 'Save', '/operator');
  await page.getByRole('link', { name: 'the page about your bots' }).click();
  await page.getByRole('link', { name: 'shops@compare.example' }).waitFor();
  expect(await page.locator('main').innerText()).toContain('Örnek Ltd.');
});
