import { type KeyObject, createPrivateKey, randomBytes, sign } from 'node:crypto';
import { SECOND, type Settings } from '@mannerly/platform';
import { KEY_TYPE, type SigningKey } from './keys.ts';

/** Verifiers refuse a signature from the future, so it is dated a little early for those whose clock is behind. */
const CLOCK_SLACK_MS = 10 * SECOND;
/** Cloudflare's library takes no other length. */
const NONCE_BYTES = 64;

export interface Signable {
  label: string;
  /** Each covered component's identifier and value, in order. */
  covered: [identifier: string, value: string][];
  tag: string;
  now: Date;
  lastsMs: number;
}

/** The origin that publishes our keys. Null unless it is HTTPS, and then nothing is signed. */
export function signingOrigin({ publicUrl }: Pick<Settings, 'publicUrl'>): string | null {
  const url = URL.parse(publicUrl ?? '');

  return url?.protocol === 'https:' ? url.origin : null;
}

export function privateKeyOf({ x, d }: SigningKey): KeyObject {
  return createPrivateKey({ key: { ...KEY_TYPE, x, d }, format: 'jwk' });
}

/** One member each for the `Signature-Input` and `Signature` headers of RFC 9421. */
export function signatureOf({ label, covered, tag, now, lastsMs }: Signable, keyId: string, key: KeyObject) {
  const seconds = (offsetMs: number) => Math.floor((+now + offsetMs) / SECOND);
  const parameters = [
    `(${covered.map(([identifier]) => identifier).join(' ')})`,
    `created=${seconds(-CLOCK_SLACK_MS)}`,
    `expires=${seconds(lastsMs)}`,
    `keyid="${keyId}"`,
    'alg="ed25519"',
    `nonce="${randomBytes(NONCE_BYTES).toString('base64')}"`,
    `tag="${tag}"`,
  ].join(';');
  const base = [...covered, ['"@signature-params"', parameters]].map((line) => line.join(': ')).join('\n');

  return {
    input: `${label}=${parameters}`,
    signature: `${label}=:${sign(null, Buffer.from(base), key).toString('base64')}:`,
  };
}
