import { request } from '../api/client.ts';
import type { Words } from '../language/en.ts';

export class PushProblem extends Error {
  readonly reason: keyof Words['alerts']['problems'];

  constructor(reason: PushProblem['reason']) {
    super(reason);
    this.reason = reason;
  }
}

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (char) =>
    char.charCodeAt(0),
  );
}

/** Where this browser can be pushed to. Call it straight from a tap: some browsers ask for permission only then. */
export async function pushAddress(): Promise<PushSubscriptionJSON> {
  if (!('serviceWorker' in navigator && 'PushManager' in window)) throw new PushProblem('unsupported');

  const { webPush } = await request<{ webPush: { publicKey: string } | null }>('GET', '/channels');
  if (!webPush) throw new PushProblem('off');
  if ((await Notification.requestPermission()) !== 'granted') throw new PushProblem('denied');

  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = bytesOf(webPush.publicKey);

  // A subscription made under the site's earlier key stands in the way of a new one.
  const earlier = await pushManager.getSubscription();
  const earlierKey = earlier?.options.applicationServerKey;
  if (earlierKey && String(new Uint8Array(earlierKey)) !== String(applicationServerKey))
    await earlier.unsubscribe();

  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
}
