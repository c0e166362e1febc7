import type { NewSubscription } from '@mannerly/alerts';
import { useMemo, useSyncExternalStore } from 'react';
import { ApiError, request } from '../api/client.ts';
import { deviceStorage } from '../api/device-storage.ts';
import { pushAddress } from './push.ts';

export interface Follow {
  topic: string;
  threshold?: string;
  currency?: string;
  /** A product's name, or a line's. */
  name: string;
  /** Set for a line. */
  operator?: string;
  href: string;
}

/** The server knows only the topics. What they are called stays on this device. */
interface Device {
  holder: { id: string; token: string; endpoint?: string } | null;
  follows: Follow[];
}

const STORED = 'alerts';

function stored(): string | undefined {
  return deviceStorage?.getItem(STORED) ?? undefined;
}

function deviceIn(text: string | undefined): Device {
  return text ? (JSON.parse(text) as Device) : { holder: null, follows: [] };
}

function keep(device: Device): void {
  deviceStorage?.setItem(STORED, JSON.stringify(device));
  dispatchEvent(new Event('storage'));
}

function onChange(changed: () => void) {
  addEventListener('storage', changed);

  return () => removeEventListener('storage', changed);
}

export function useFollows(): Follow[] {
  const text = useSyncExternalStore(onChange, stored);

  return useMemo(() => deviceIn(text).follows, [text]);
}

function topicsOf(follows: Follow[]) {
  return follows.map(({ topic, threshold }) => ({ topic, threshold }));
}

/** One change at a time across all tabs, because each sends the whole list. */
async function changing(change: (device: Device) => Promise<Device>): Promise<void> {
  await navigator.locks.request(STORED, async () => keep(await change(deviceIn(stored()))));
}

/** False if the server does not know this device by its token. */
async function asHolder({ holder }: Device, method: string, body?: object): Promise<boolean> {
  if (!holder) return false;

  return request(method, `/subscriptions/${holder.id}`, body, holder.token).then(
    () => true,
    (error: unknown) => {
      if (error instanceof ApiError && error.status === 404) return false;
      throw error;
    },
  );
}

async function subscribe(added: Follow[]): Promise<void> {
  const address = await pushAddress();

  await changing(async (device) => {
    const follows = [...device.follows.filter((each) => each.topic !== added[0]?.topic), ...added];
    const body = { channel: 'web-push', address, topics: topicsOf(follows) };
    const { id, token } = await request<NewSubscription>('POST', '/subscriptions', body);

    return { holder: { id, token, endpoint: address.endpoint }, follows };
  });
}

export function follow(added: Follow): Promise<void> {
  return subscribe([added]);
}

export function unfollow(topic: string): Promise<void> {
  return changing(async (device) => {
    const follows = device.follows.filter((each) => each.topic !== topic);
    if (follows.length > 0) await asHolder(device, 'PATCH', { topics: topicsOf(follows) });
    else await asHolder(device, 'DELETE');

    return { holder: follows.length > 0 ? device.holder : null, follows };
  });
}

/**
 * A browser may replace its push address at any time, and a server that was restored from a backup may not know
 * this device. Alerts would then stop without a word.
 */
export async function renewIfLost(): Promise<void> {
  const device = deviceIn(stored());
  if (!device.holder || Notification.permission !== 'granted') return;

  const hasMoved = (await pushAddress()).endpoint !== device.holder.endpoint;
  if (hasMoved || !(await asHolder(device, 'GET'))) await subscribe([]);
}

export async function sendTest(): Promise<void> {
  await subscribe([]);

  const { holder } = deviceIn(stored());
  await request('POST', `/subscriptions/${holder!.id}/test`, undefined, holder!.token);
}
