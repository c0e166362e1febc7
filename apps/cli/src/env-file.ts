import { readFileSync, statSync } from 'node:fs';

/**
 * Adds the settings in ./.env to the environment, whose own values win. Node 20's `loadEnvFile` would drop the
 * setting that follows a byte-order mark or an indented comment.
 */
export async function loadEnvFile(): Promise<void> {
  // Python users often have a folder of that name.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;

  const [{ default: dotenv }, { decodeText }] = await Promise.all([
    import('dotenv'),
    import('@mannerly/net/text'),
  ]);

  for (const [name, value] of Object.entries(dotenv.parse(decodeText(readFileSync('.env')))))
    process.env[name] ??= value;
}
