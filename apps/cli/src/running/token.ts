import { adminToken } from '@mannerly/server/token';
import { withPlatform } from '../with-platform.ts';

export async function showToken(): Promise<void> {
  const { value } = await withPlatform(adminToken);

  process.stdout.write(`${value}\n`);
}
