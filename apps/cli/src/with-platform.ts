import { type Env, readSettings } from '@mannerly/platform';
import { type Platform, openPlatform } from '@mannerly/polling';
import type { AppName } from './running/apps.ts';

type Use<T> = (platform: Platform) => Promise<T>;

async function using<T>(env: Env, given: Parameters<typeof openPlatform>[1], use: Use<T>): Promise<T> {
  const platform = await openPlatform(readSettings(env), given);

  try {
    return await use(platform);
  } finally {
    await platform.close();
  }
}

/** Runs a command on the database and queues that the settings name. */
export function withPlatform<T>(use: Use<T>, overrides: Env = {}): Promise<T> {
  return using({ ...process.env, ...overrides }, { brief: true }, use);
}

/** The same for the apps, which have their queues ready before their first tick or job. */
export function withAppPlatform<T>(apps: AppName[], use: Use<T>): Promise<T> {
  return using(process.env, { servesVisitors: apps.every((app) => app === 'server') }, use);
}
