import { createHash, generateKeyPairSync } from 'node:crypto';
import { DAY, MINUTE } from '@mannerly/platform';
import { type Db, type Queryable, lock, readValue, valueOrCreate, writeValue } from '@mannerly/db';

export const SIGNING_KEYS = 'signing-keys';

/** How long a site may keep a copy of the key directory. A new key is published for this long before it signs. */
export const DIRECTORY_MAX_AGE_MS = 5 * MINUTE;
/** How long a replaced key stays published. */
const OVERLAP_MS = 7 * DAY;

/** One of the fleet's Ed25519 keys, as it is stored. Times are in milliseconds. */
export interface SigningKey {
  /** Its JWK thumbprint (RFC 7638). */
  id: string;
  /** The public half, as a JWK's `x`. */
  x: string;
  /** The private half, as a JWK's `d`. It must never leave this folder. */
  d: string;
  signsFrom: number;
  /** Null until it is replaced. */
  publishedUntil: number | null;
}

/** What may be shown of a key. */
export interface KeyStatus {
  id: string;
  state: 'signing' | 'next' | 'retired';
  signsFrom: Date;
  publishedUntil: Date | null;
}

export const KEY_TYPE = { crv: 'Ed25519', kty: 'OKP' };

function newKey(signsFrom: number): SigningKey {
  const { x, d } = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
  // A thumbprint is taken over exactly these members, in alphabetical order.
  const id = createHash('sha256')
    .update(JSON.stringify({ ...KEY_TYPE, x }))
    .digest('base64url');

  return { id, x: x!, d: d!, signsFrom, publishedUntil: null };
}

/** The keys in the directory, newest first. The first process to ask makes the first key. */
export async function publishedKeys(db: Queryable, now: Date): Promise<SigningKey[]> {
  const { value: keys } = await valueOrCreate(db, SIGNING_KEYS, () => [newKey(+now)]);

  return keys.filter(({ publishedUntil }) => publishedUntil === null || publishedUntil > +now);
}

export function keyInUse(keys: SigningKey[], now: Date): SigningKey {
  return keys.find(({ signsFrom }) => signsFrom <= +now) ?? keys.at(-1)!;
}

export async function keyStatuses(db: Queryable, now: Date): Promise<KeyStatus[]> {
  const keys = await publishedKeys(db, now);
  const inUse = keyInUse(keys, now);

  return keys.map(({ id, signsFrom, publishedUntil }) => ({
    id,
    state: id === inUse.id ? 'signing' : signsFrom > +now ? 'next' : 'retired',
    signsFrom: new Date(signsFrom),
    publishedUntil: publishedUntil === null ? null : new Date(publishedUntil),
  }));
}

/** Replaces the key. To `revoke` is for a leak: the older keys leave the directory, and the new one signs at once. */
export function rotateKeys(db: Db, now: Date, { revoke = false } = {}): Promise<void> {
  return db.transaction(async (tx) => {
    await lock(tx, SIGNING_KEYS);

    const kept = revoke || !(await readValue(tx, SIGNING_KEYS)) ? [] : await publishedKeys(tx, now);
    const next = newKey(+now + (kept.length > 0 ? DIRECTORY_MAX_AGE_MS : 0));
    const retired = kept.map((key) => ({
      ...key,
      publishedUntil: key.publishedUntil ?? next.signsFrom + OVERLAP_MS,
    }));

    await writeValue(tx, SIGNING_KEYS, [next, ...retired]);
  });
}
