import { keyStatuses, rotateKeys, signingOrigin } from '@mannerly/fetcher';
import type { Platform } from '@mannerly/polling';
import { print, say } from '../output.ts';
import { withPlatform } from '../with-platform.ts';

async function show({ db, clock, settings }: Platform): Promise<void> {
  await print(await keyStatuses(db, clock.now()), {
    columns: ['id', 'state', 'signsFrom', 'publishedUntil'],
  });

  if (!signingOrigin(settings))
    say('Requests are signed only when MANNERLY_PUBLIC_URL is an https:// address.');
}

export function list(): Promise<void> {
  return withPlatform(show);
}

export function rotate(options: { revoke?: boolean }): Promise<void> {
  return withPlatform(async (platform) => {
    await rotateKeys(platform.db, platform.clock.now(), options);
    await show(platform);
  });
}
