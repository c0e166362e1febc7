import type { Hours } from '@mannerly/alerts';
import { useMemo } from 'react';
import { readStored, store, useStored } from '../api/stored.ts';

export interface Follow {
  topic: string;
  threshold?: string;
  currency?: string;
  /** Of the product, line or stop. For a mode, its id, such as `tram`. */
  name: string;
  /** Set for all but a product. */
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
  hours?: Hours | null;
  /** The push address that was last sent. It identifies the subscription when the token does not. */
  address?: PushSubscriptionJSON;
  /** A change is `sent` until the server answers, and `unconfirmed` if it never does. The server may hold it or not. */
  change?: 'sent' | 'unconfirmed';
}

const STORED = 'alerts';

export function readDevice(text = readStored(STORED)): Device {
  return text ? (JSON.parse(text) as Device) : { holder: null, follows: [] };
}

export function updateDevice(change: Partial<Device>): void {
  store(STORED, { ...readDevice(), ...change });
}

/** One change at a time across all tabs, because each sends the whole list. */
export async function withDevice(change: (device: Device) => Promise<void>): Promise<void> {
  await navigator.locks.request(STORED, () => change(readDevice()));
}

export function useDevice(): Device {
  const text = useStored(STORED);

  return useMemo(() => readDevice(text), [text]);
}
