import { request } from '../api/client.ts';
import type { Words } from '../language/en.ts';

export class PushProblem extends Error {
  readonly reason: keyof Words['alerts']['problems'];

  constructor(reason: PushProblem['reason']) {
    super(reason);
    this.reason = reason;
  }
}

let knownKey: string | undefined;

/** The site's public key, or nothing if it sends no pushes. Ask early, so that a tap need not wait for the network. */
export async function serverKey(): Promise<string | undefined> {
  knownKey ??= (await request<{ webPush: { publicKey: string } | null }>('GET', '/channels')).webPush
    ?.publicKey;

  return knownKey;
}

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), (char) =>
    char.charCodeAt(0),
  );
}

function isSupported(): boolean {
  return 'serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window;
}

export function isAllowed(): boolean {
  return isSupported() && Notification.permission === 'granted';
}

/**
 * Where this browser can be pushed to. Unless `isAllowed`, call it straight from a tap: Safari answers any other
 * request for permission with "denied", even where it has been given.
 */
export async function pushAddress(): Promise<PushSubscriptionJSON> {
  if (!isSupported()) throw new PushProblem('unsupported');

  const key = await serverKey();
  if (!key) throw new PushProblem('off');
  if (!isAllowed() && (await Notification.requestPermission()) !== 'granted') throw new PushProblem('denied');

  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = bytesOf(key);

  // A subscription made under the site's earlier key stands in the way of a new one.
  const earlier = await pushManager.getSubscription();
  const earlierKey = earlier?.options.applicationServerKey;
  if (earlierKey && String(new Uint8Array(earlierKey)) !== String(applicationServerKey))
    await earlier.unsubscribe();

  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
}
