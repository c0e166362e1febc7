import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { waitFor } from '@mannerly/testing';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, type Page, type Request, chromium } from 'playwright-core';

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error('These tests need Chromium. Install it, or set CHROMIUM_PATH.');

  return found;
}

/**
 * One Chromium for a file, and a way to open a page as a new visitor. A test fails if one of its pages
 * throws, breaks the content security policy or asks anything of another machine. Such a request is never sent.
 */
export function visitors(): (url: string, options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  const faults: string[] = [];
  const strays: Request[] = [];

  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: findChromium(),
      // No other name or address is reachable. A route could abort them too, but would turn off the HTTP cache.
      args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
  });

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));

    // What the policy blocked is judged by its console message.
    const asked = strays.splice(0).filter((request) => request.failure()?.errorText !== 'csp');
    expect([...faults.splice(0), ...asked.map((request) => `It asked for ${request.url()}`)]).toEqual([]);
  });

  afterAll(() => browser.close());

  return async (url, options) => {
    const context = await browser.newContext({ locale: 'en-GB', ...DESKTOP, ...options });
    context.setDefaultTimeout(45_000);
    context.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (/^https?:$/.test(protocol) && hostname !== '127.0.0.1') strays.push(request);
    });

    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      // Bull Board's page names a web font, which our policy blocks on purpose.
      if (/Content Security Policy/.test(message.text()) && !page.url().includes('/queues'))
        faults.push(message.text());
    });
    await page.goto(url);

    return page;
  };
}

/** Subscribing would call the browser's vendor, so the page is handed a subscription at a mock push service. */
export async function allowPush(page: Page, subscription: { endpoint: string }): Promise<void> {
  await page.context().grantPermissions(['notifications']);
  await page.addInitScript((given) => {
    Object.assign(PushManager.prototype, { subscribe: async () => ({ toJSON: () => given }) });
  }, subscription);
  await page.reload();
}

/**
 * Hands a push to the page's service worker, as the browser would once it has decrypted it, and gives the `Title` and
 * `Body` of the notification that Chromium then displays. The page cannot be asked for it: `getNotifications()` makes
 * Chromium forget a notification that is still on its way to the screen.
 */
export async function notificationFor(page: Page, message: object): Promise<Record<string, string>> {
  await page.evaluate(() => navigator.serviceWorker.ready);

  const session = await page.context().newCDPSession(page);
  const registered = new Promise<string>((resolve) =>
    session.on(
      'ServiceWorker.workerRegistrationUpdated',
      ({ registrations: [first] }) => first && resolve(first.registrationId),
    ),
  );
  await session.send('ServiceWorker.enable');

  let displayed: { key: string; value: string }[] | undefined;
  session.on('BackgroundService.backgroundServiceEventReceived', ({ backgroundServiceEvent: event }) => {
    if (event.eventName === 'Notification displayed') displayed = event.eventMetadata;
  });
  await session.send('BackgroundService.setRecording', { service: 'notifications', shouldRecord: true });
  await session.send('BackgroundService.startObserving', { service: 'notifications' });

  await session.send('ServiceWorker.deliverPushMessage', {
    origin: new URL(page.url()).origin,
    registrationId: await registered,
    data: JSON.stringify(message),
  });

  return Object.fromEntries((await waitFor(() => displayed)).map(({ key, value }) => [key, value]));
}

export function scrollsSideways(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}

/** What axe calls serious or critical on the page as it stands. */
export async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');

  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
}
