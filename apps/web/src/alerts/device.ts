import { useMemo, useSyncExternalStore } from 'react';
import { deviceStorage } from '../api/device-storage.ts';

export interface Follow {
  topic: string;
  threshold?: string;
  currency?: string;
  /** A product's name, or a line's. */
  name: string;
  /** Set for a line. */
  operator?: string;
  href: string;
  /** The site no longer has it. It stays in the list, so that its follower is told. */
  isGone?: boolean;
}

/** What this browser remembers. The server knows only the topics; what they are called stays here. */
export interface Device {
  holder: { id: string; token: string } | null;
  /** As the server last confirmed them. */
  follows: Follow[];
  /** The push address that was last sent. It identifies the subscription when the token does not. */
  address?: PushSubscriptionJSON;
  /** A change is `sent` until the server answers, and `unconfirmed` if it never does. The server may hold it or not. */
  change?: 'sent' | 'unconfirmed';
}

const STORED = 'alerts';

function stored(): string | undefined {
  return deviceStorage?.getItem(STORED) ?? undefined;
}

export function readDevice(text = stored()): Device {
  return text ? (JSON.parse(text) as Device) : { holder: null, follows: [] };
}

export function updateDevice(change: Partial<Device>): void {
  deviceStorage?.setItem(STORED, JSON.stringify({ ...readDevice(), ...change }));
  dispatchEvent(new Event('storage'));
}

/** One change at a time across all tabs, because each sends the whole list. */
export async function withDevice(change: (device: Device) => Promise<void>): Promise<void> {
  await navigator.locks.request(STORED, () => change(readDevice()));
}

function onChange(changed: () => void) {
  addEventListener('storage', changed);

  return () => removeEventListener('storage', changed);
}

export function useDevice(): Device {
  const text = useSyncExternalStore(onChange, stored, stored);

  return useMemo(() => readDevice(text), [text]);
}
