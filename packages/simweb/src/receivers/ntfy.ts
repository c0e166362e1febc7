import { ALLOW_LOOPBACK, type Post, demand, jsonOf, startReceiver } from './receiver.ts';

export interface NtfyMessage {
  topic: string;
  title?: string;
  message?: string;
  click?: string;
  sequence_id?: string;
}

const NAME = /^[\w-]{1,64}$/;
const MOST_BYTES = 4096;
const BURST = 60;
const REFILL_MS = 5000;

/**
 * An ntfy server's "publish as JSON", with its default limit on a sender: 60 requests, and then one every 5 seconds
 * by `now`. With a token, it takes nobody else's messages.
 */
export async function startNtfy(token?: string, now = Date.now) {
  let bucket = { requests: BURST, at: -Infinity };

  function isWithinLimit(): boolean {
    const requests = Math.min(BURST, bucket.requests + Math.max(0, now() - bucket.at) / REFILL_MS);
    if (requests >= 1) bucket = { requests: requests - 1, at: now() };

    return requests >= 1;
  }

  function account({ headers: { authorization } }: Post) {
    return { status: !token || !authorization || authorization === `Bearer ${token}` ? 200 : 401 };
  }

  const receiver = await startReceiver<NtfyMessage>(
    (post) => {
      if (!isWithinLimit()) return { status: 429, body: { code: 42901, http: 429, error: 'limit reached' } };
      if (token && post.headers.authorization !== `Bearer ${token}`) return { status: 403 };

      const message = jsonOf<NtfyMessage>(post);
      demand(post.path === '/', 'JSON must be posted to the root');
      demand(
        NAME.test(message.topic ?? '') && NAME.test(message.sequence_id ?? '-'),
        'names must be up to 64 plain characters',
      );
      demand(
        Buffer.byteLength(message.message ?? '') <= MOST_BYTES,
        `a message may have ${MOST_BYTES} bytes`,
      );

      return { status: 200, body: { event: 'message', ...message }, message };
    },
    { '/v1/account': account },
  );

  return {
    ...receiver,
    env: { ...ALLOW_LOOPBACK, MANNERLY_NTFY_URL: receiver.origin, MANNERLY_NTFY_TOKEN: token },
  };
}
