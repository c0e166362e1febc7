import { createECDH } from 'node:crypto';
import { type Queryable, valueOrCreate } from '@mannerly/db';

function generate() {
  const curve = createECDH('prime256v1');
  const publicKey = curve.generateKeys('base64url');
  const privateKey = Buffer.from(curve.getPrivateKey('hex').padStart(64, '0'), 'hex').toString('base64url');

  return { publicKey, privateKey };
}

/** Made once: browsers tie their subscriptions to the public key. */
export async function vapidKeys(db: Queryable): Promise<{ publicKey: string; privateKey: string }> {
  return (await valueOrCreate(db, 'vapid-keys', generate)).value;
}
