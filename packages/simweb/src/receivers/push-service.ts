import {
  type ECDH,
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  randomUUID,
} from 'node:crypto';
import { verifiedClaims } from './jwt.ts';
import { ALLOW_LOOPBACK, type Post, demand, startReceiver } from './receiver.ts';

export interface BrowserKeys {
  curve: ECDH;
  auth: Buffer;
}

export interface ReceivedPush {
  endpoint: string;
  ttl: number;
  topic: string | undefined;
  urgency: string | undefined;
  message: Record<string, unknown>;
}

const MOST_BYTES = 4096;
const TAG_BYTES = 16;

function derive(secret: Buffer, salt: Buffer, info: Buffer | string, length: number): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, salt, info, length));
}

/** What a browser does with a push: RFC 8291's keys, then RFC 8188's single record. */
export function decryptPush(body: Buffer, { curve, auth }: BrowserKeys): string {
  const salt = body.subarray(0, 16);
  const senderKey = body.subarray(21, 21 + body.readUInt8(20));
  const record = body.subarray(21 + senderKey.length);
  demand(record.length <= body.readUInt32BE(16), 'a push must be one record');

  const keyInfo = Buffer.concat([Buffer.from('WebPush: info\0'), curve.getPublicKey(), senderKey]);
  const secret = derive(curve.computeSecret(senderKey), auth, keyInfo, 32);
  const cipher = createDecipheriv(
    'aes-128-gcm',
    derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16),
    derive(secret, salt, 'Content-Encoding: nonce\0', 12),
  ).setAuthTag(record.subarray(-TAG_BYTES));

  const padded = Buffer.concat([cipher.update(record.subarray(0, -TAG_BYTES)), cipher.final()]);
  const end = padded.findLastIndex((byte) => byte !== 0);
  demand(padded[end] === 2, 'the last record must end in its delimiter');

  return padded.subarray(0, end).toString();
}

/** Mozilla's service passes a push on to Android in this envelope, which must itself fit. */
function envelopeBytes(body: Buffer): number {
  return JSON.stringify({ chid: randomUUID(), con: 'aes128gcm', body: body.toString('base64url') }).length;
}

/** RFC 8292. Gives the sender's public key. */
function checkVapid({ headers }: Post): string {
  const [, token, senderKey] = /^vapid t=([\w.-]+), ?k=([\w-]+)$/.exec(headers.authorization ?? '') ?? [];
  demand(token && senderKey, 'a push must carry VAPID authorization');

  const point = Buffer.from(senderKey, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const claims = verifiedClaims(token, { key, alg: 'ES256', longestSeconds: 24 * 3600 });

  demand(claims.aud === `http://${headers.host}`, "the audience must be the service's origin");
  demand(/^(mailto|https):/.test(String(claims.sub)), 'the subject must be a contact');

  return senderKey;
}

/** A push service (RFC 8030) together with the browsers behind it. */
export async function startPushService() {
  const browsers = new Map<string, BrowserKeys & { serverKey?: string }>();

  const receiver = await startReceiver<ReceivedPush>((post) => {
    const { ttl, topic, urgency, host } = post.headers as Record<string, string | undefined>;
    const endpoint = `http://${host}${post.path}`;
    const browser = browsers.get(endpoint);
    const senderKey = checkVapid(post);

    if (!browser) return { status: 410 };
    if (browser.serverKey && browser.serverKey !== senderKey) return { status: 403 };

    demand(/^\d+$/.test(ttl ?? ''), 'TTL must be whole seconds');
    demand(/^[\w-]{0,32}$/.test(topic ?? ''), 'Topic must be at most 32 base64url characters');
    demand(/^(very-low|low|normal|high)$/.test(urgency ?? 'normal'), 'Urgency must be a known one');
    demand(post.headers['content-encoding'] === 'aes128gcm', 'the content encoding must be aes128gcm');
    demand(envelopeBytes(post.body) <= MOST_BYTES, `a push may have ${MOST_BYTES} bytes in its envelope`);

    const message = JSON.parse(decryptPush(post.body, browser)) as ReceivedPush['message'];

    return { status: 201, message: { endpoint, ttl: Number(ttl), topic, urgency, message } };
  });

  return {
    ...receiver,
    env: { ...ALLOW_LOOPBACK, MANNERLY_PUSH_SERVICES: receiver.origin },

    /** Like `pushManager.subscribe`. With a server's key, only that server may push. */
    subscribe(serverKey?: string) {
      const endpoint = `${receiver.origin}/push/${randomUUID()}`;
      const browser = { curve: createECDH('prime256v1'), auth: randomBytes(16), serverKey };
      const keys = {
        p256dh: browser.curve.generateKeys('base64url'),
        auth: browser.auth.toString('base64url'),
      };
      browsers.set(endpoint, browser);

      return { endpoint, expirationTime: null, keys };
    },
  };
}
