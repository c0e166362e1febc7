import { SECOND } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { DIRECTORY_MAX_AGE_MS, KEY_TYPE, publishedKeys } from './keys.ts';
import { privateKeyOf, signatureOf } from './signature.ts';

export const DIRECTORY_PATH = '/.well-known/http-message-signatures-directory';
export const DIRECTORY_TYPE = 'application/http-message-signatures-directory+json';

/**
 * The public keys, as an answer that each of them has signed. It is signed for our own origin, never for the Host
 * that a caller names, or anyone could get a copy to pass off as their own.
 */
export async function keyDirectory(db: Queryable, origin: string, now: Date) {
  const keys = await publishedKeys(db, now);
  const signatures = keys.map((key, index) =>
    signatureOf(
      {
        label: `binding${index}`,
        covered: [['"@authority";req', new URL(origin).host]],
        tag: 'http-message-signatures-directory',
        now,
        // So that it outlasts any cached copy.
        lastsMs: 2 * DIRECTORY_MAX_AGE_MS,
      },
      key.id,
      privateKeyOf(key),
    ),
  );

  return {
    headers: {
      'content-type': DIRECTORY_TYPE,
      'cache-control': `max-age=${DIRECTORY_MAX_AGE_MS / SECOND}`,
      'signature-input': signatures.map(({ input }) => input).join(', '),
      signature: signatures.map(({ signature }) => signature).join(', '),
    },
    body: Buffer.from(
      JSON.stringify({ keys: keys.map(({ id, x }) => ({ ...KEY_TYPE, kid: id, x, use: 'sig' })) }),
    ),
  };
}
