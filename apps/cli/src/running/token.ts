import type { Platform } from '@mannerly/polling';
import { adminToken } from '@mannerly/server/token';
import { say } from '../output.ts';
import { withPlatform } from '../with-platform.ts';

export async function showToken(): Promise<void> {
  const { value } = await withPlatform(adminToken);

  process.stdout.write(`${value}\n`);
}

/** At the first `start`. In production what is printed goes to a log, such as Docker's, unless it goes to a terminal. */
export async function showNewToken(platform: Platform): Promise<void> {
  const { value, created } = await adminToken(platform);

  if (created && (process.stderr.isTTY || platform.settings.environment !== 'production'))
    say(`Admin token: ${value}`);
}
