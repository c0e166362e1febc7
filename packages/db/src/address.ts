import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Env, InputError } from '@mannerly/platform';
import type pg from 'pg';
import { parseIntoClientConfig } from 'pg-connection-string';

/** For each of psql's modes, the ways to connect, in the order in which they are tried. */
const ATTEMPTS: Record<string, string[]> = {
  disable: ['disable'],
  allow: ['disable', 'require'],
  prefer: ['require', 'disable'],
  require: ['require'],
  'verify-ca': ['verify-ca'],
  'verify-full': ['verify-full'],
  // node-postgres's own word for `require`.
  'no-verify': ['require'],
};

const MODE_OF_SSL_FLAG: Record<string, string> = {
  true: 'require',
  1: 'require',
  'no-verify': 'require',
  false: 'disable',
  0: 'disable',
};

/** psql lets a password hold `#` and `?` as they are. */
function withEscapedLogin(address: string): string {
  return address.replace(/(?<=^\w+:\/\/)[^@/]*@/, (login) => login.replace(/[#?]/g, encodeURIComponent));
}

function rootCertificate(given: URLSearchParams, env: Env): string | undefined {
  const usual = join(env.HOME ?? homedir(), '.postgresql/root.crt');

  return given.get('sslrootcert') || env.PGSSLROOTCERT || (existsSync(usual) ? usual : undefined);
}

/** The ways to connect that psql would try for this address, in its order. */
export function waysToConnect(address: string, env: Env): pg.ClientConfig[] {
  const [server, ...query] = withEscapedLogin(address).split('?');
  const given = new URLSearchParams(query.join('?'));
  const root = rootCertificate(given, env);
  const mode =
    given.get('sslmode') ||
    MODE_OF_SSL_FLAG[given.get('ssl') ?? ''] ||
    env.PGSSLMODE ||
    (root === 'system' ? 'verify-full' : 'prefer');

  if (!Object.hasOwn(ATTEMPTS, mode))
    throw new InputError('sslmode must be disable, allow, prefer, require, verify-ca or verify-full.');
  if (mode === 'verify-ca' && !root)
    throw new InputError(
      'sslmode=verify-ca needs sslrootcert=FILE, the certificate that your provider gives.',
    );

  // Addresses written for Prisma name a schema, which BullMQ would take for its own.
  for (const name of ['ssl', 'sslrootcert', 'schema']) given.delete(name);
  if (root && root !== 'system' && mode !== 'disable') given.set('sslrootcert', root);
  given.set('uselibpqcompat', 'true');

  const ways = ATTEMPTS[mode]!.map((attempt) => {
    given.set('sslmode', root === 'system' && attempt !== 'disable' ? 'verify-full' : attempt);

    return {
      ...parseIntoClientConfig(`${server}?${given.toString()}`),
      enableChannelBinding: given.get('channel_binding') !== 'disable',
    };
  });

  // A Unix socket never uses TLS.
  return ways[0]!.host?.startsWith('/') ? [{ ...ways[0], ssl: false }] : ways;
}
