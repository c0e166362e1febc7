import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { verifiedClaims } from './jwt.ts';
import { ALLOW_LOOPBACK, type Answer, type Post, demand, jsonOf, startReceiver } from './receiver.ts';

export interface FcmMessage {
  token: string;
  notification?: { title?: string; body?: string };
  data?: Record<string, unknown>;
  android?: { ttl?: string; priority?: string; notification?: { tag?: string } };
  apns?: { headers?: Record<string, string> };
}

const PROJECT = 'simulated-project';
const ACCOUNT = `sender@${PROJECT}.example`;
const MOST_BYTES = 4096;
const LONGEST_TTL_SECONDS = 28 * 86_400;

function failure(code: number, status: string, errorCode?: string, message?: string): Answer<never> {
  const details = errorCode
    ? [{ '@type': 'type.googleapis.com/google.firebase.fcm.v1.FcmError', errorCode }]
    : [];

  return { status: code, body: { error: { code, message, status, details } } };
}

function checkMessage({ notification, data = {}, android, apns }: FcmMessage): void {
  const ttl = android?.ttl ?? '0s';

  demand(
    Object.values(data).every((value) => typeof value === 'string'),
    'data must hold only strings',
  );
  demand(
    !Object.keys(data).some((key) => /^(from$|message_type$|google|gcm)/.test(key)),
    'data must use no reserved key',
  );
  demand(
    Buffer.byteLength(JSON.stringify({ notification, data })) <= MOST_BYTES,
    `a message may have ${MOST_BYTES} bytes`,
  );
  demand(
    /^\d+(\.\d+)?s$/.test(ttl) && parseFloat(ttl) <= LONGEST_TTL_SECONDS,
    'ttl must be seconds, up to 28 days',
  );
  demand((apns?.headers?.['apns-collapse-id'] ?? '').length <= 64, 'apns-collapse-id may have 64 bytes');
}

/** Firebase Cloud Messaging's HTTP v1 API, with Google's token endpoint for service accounts. */
export async function startFcm() {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const accessTokens = new Set<string>();
  const devices = new Set<string>();
  let refusal: Answer<never> | null = null;

  function grant({ headers, body }: Post): Answer<never> {
    const form = new URLSearchParams(body.toString());
    demand(
      form.get('grant_type') === 'urn:ietf:params:oauth:grant-type:jwt-bearer',
      'the grant must be a JWT',
    );

    const claims = verifiedClaims(form.get('assertion') ?? '', {
      key: publicKey,
      alg: 'RS256',
      longestSeconds: 3600,
    });
    demand(
      claims.iss === ACCOUNT && claims.aud === `http://${headers.host}/token`,
      'the issuer and audience must be right',
    );
    demand(
      claims.scope === 'https://www.googleapis.com/auth/firebase.messaging',
      'the scope must be messaging',
    );

    const token = randomUUID();
    accessTokens.add(`Bearer ${token}`);

    return { status: 200, body: { access_token: token, expires_in: 3599, token_type: 'Bearer' } };
  }

  const receiver = await startReceiver<FcmMessage>((post) => {
    if (post.path === '/token') return grant(post);
    if (!accessTokens.has(post.headers.authorization ?? '')) return failure(401, 'UNAUTHENTICATED');
    if (refusal) return refusal;
    if (post.path !== `/v1/projects/${PROJECT}/messages:send`) return failure(404, 'NOT_FOUND');

    const { message, validate_only } = jsonOf<{ message: FcmMessage; validate_only?: boolean }>(post);
    checkMessage(message);
    if (validate_only) {
      demand('token' in message !== 'topic' in message, 'a message must have one target');

      return { status: 200, body: { name: `projects/${PROJECT}/messages/fake_message_id` } };
    }
    if (!message.token.includes(':')) {
      const why = 'The registration token is not a valid FCM registration token';

      return failure(400, 'INVALID_ARGUMENT', 'INVALID_ARGUMENT', why);
    }
    if (!devices.has(message.token)) return failure(404, 'NOT_FOUND', 'UNREGISTERED');

    return { status: 200, body: { name: `projects/${PROJECT}/messages/${randomUUID()}` }, message };
  });

  const credentials = {
    type: 'service_account',
    project_id: PROJECT,
    client_email: ACCOUNT,
    private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    token_uri: `${receiver.origin}/token`,
  };

  return {
    ...receiver,
    env: {
      ...ALLOW_LOOPBACK,
      MANNERLY_FCM_URL: receiver.origin,
      MANNERLY_FCM_CREDENTIALS: JSON.stringify(credentials),
    },

    /** A new device's registration token. */
    register() {
      const token = `device:${randomUUID()}`;
      devices.add(token);

      return token;
    },

    revokeAccess: () => accessTokens.clear(),

    /** Answers every message with this error, such as `403, 'PERMISSION_DENIED'`, until `acceptAgain`. */
    refuseAll: (...error: Parameters<typeof failure>) => void (refusal = failure(...error)),
    acceptAgain: () => void (refusal = null),
  };
}
