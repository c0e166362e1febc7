import { type Env, readSettings } from '@mannerly/config';
import { type Platform, openPlatform } from '@mannerly/sources';

/** Runs a command on the database and queues that the settings name. */
export async function withPlatform<T>(
  use: (platform: Platform) => Promise<T>,
  overrides: Env = {},
): Promise<T> {
  const platform = await openPlatform(readSettings({ ...process.env, ...overrides }));

  try {
    return await use(platform);
  } finally {
    await platform.close();
  }
}
