import { createHmac, randomBytes } from 'node:crypto';
import { demand, jsonOf, startReceiver } from './receiver.ts';

export interface WebhookBody {
  id: string;
  type: string;
  action: string;
  timestamp: string;
  data: Record<string, unknown>;
}

const TOLERANCE_SECONDS = 300;

/** An endpoint that verifies each request as the Standard Webhooks specification tells receivers to. */
export async function startWebhookReceiver(key: Buffer = randomBytes(32)) {
  const receiver = await startReceiver((post) => {
    const {
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': signatures,
    } = post.headers;
    const expected = createHmac('sha256', key)
      .update(`${String(id)}.${String(timestamp)}.`)
      .update(post.body)
      .digest('base64');
    const message = jsonOf<WebhookBody>(post);

    demand(String(signatures).split(' ').includes(`v1,${expected}`), 'one signature must be right');
    demand(
      Math.abs(Number(timestamp) - Date.now() / 1000) < TOLERANCE_SECONDS,
      'the timestamp must be fresh',
    );
    demand(id === message.id, "webhook-id must be the event's id");

    return { status: 204, message };
  });

  return { ...receiver, url: `${receiver.origin}/hook`, secret: `whsec_${key.toString('base64')}` };
}
