import { beforeAll } from '@jest/globals';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { merchantWorld } from '../../apps/server/test/merchant-world.ts';
import { visitors } from './browser.ts';

/** The console of a server that runs, with its bots, on a simulated clock, so that a promised wait costs no real time. */
export function consoleWorld() {
  const visit = visitors();
  const managed = merchantWorld();
  const { world, now } = managed;
  let url: string;

  beforeAll(async () => void (url = await world.app.listen({ host: '127.0.0.1', port: 0 })));

  async function show(page: Page, address: string): Promise<void> {
    await page.clock.setSystemTime(now());
    await page.goto(address);
  }

  /** Presses a button, and waits for the answer to the request that it makes to such a path. */
  async function press(page: Page, name: string, path: string): Promise<void> {
    await Promise.all([
      page.waitForResponse((answer) => answer.url().includes(path) && answer.request().method() !== 'GET'),
      page.getByRole('button', { name }).click(),
    ]);
  }

  return {
    ...managed,
    press,
    status: async (id: string) => (await world.admin.get(`/api/v1/sources/${id}`)).body,

    open: async (path: string, device?: BrowserContextOptions): Promise<Page> => {
      const page = await visit('about:blank', device);
      await page.request.post(`${url}/api/v1/session`, { data: { token: world.token } });
      await show(page, url + path);

      return page;
    },

    save: async (page: Page): Promise<void> => {
      await page.getByRole('button', { name: 'Save' }).click();
      await page.getByRole('link', { name: 'Edit' }).waitFor();
    },

    /** Lets the bots work for this long, and looks again. */
    pass: async (page: Page, ms: number, path?: string): Promise<void> => {
      await world.system.pass(ms);
      await show(page, path ? url + path : page.url());
    },
  };
}
