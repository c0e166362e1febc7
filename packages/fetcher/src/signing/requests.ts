import type { KeyObject } from 'node:crypto';
import { CONDUCT, type Clock, type Settings } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { type SigningKey, keyInUse, publishedKeys } from './keys.ts';
import { privateKeyOf, signatureOf, signingOrigin } from './signature.ts';

/** The Web Bot Auth headers for a request that is about to leave. */
export type SignRequest = (url: URL) => Record<string, string>;

/** Makes each turn's `SignRequest` from the keys that came with its lease, so signing costs no query. */
export function createSigner(db: Queryable, settings: Settings, clock: Clock) {
  const origin = signingOrigin(settings);
  // The IETF draft now makes this header a dictionary, but Cloudflare takes only the earlier form, a quoted string.
  const agent = `"${origin}"`;
  let parsed: { id: string; key: KeyObject } | undefined;

  function headersFor(url: URL, keys: SigningKey[]) {
    const now = clock.now();
    const inUse = keyInUse(keys, now);
    if (parsed?.id !== inUse.id) parsed = { id: inUse.id, key: privateKeyOf(inUse) };

    const { input, signature } = signatureOf(
      {
        label: 'sig1',
        covered: [
          ['"@authority"', url.host],
          ['"signature-agent"', agent],
        ],
        tag: 'web-bot-auth',
        now,
        lastsMs: CONDUCT.signatureLasts,
      },
      parsed.id,
      parsed.key,
    );

    return { 'signature-agent': agent, 'signature-input': input, signature };
  }

  return async (stored: SigningKey[] | null): Promise<SignRequest> => {
    if (!origin) return () => ({});

    const keys = stored ?? (await publishedKeys(db, clock.now()));

    return (url) => headersFor(url, keys);
  };
}
