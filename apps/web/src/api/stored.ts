// Text that this browser keeps. Every tab, this one included, hears of a change.
import { useSyncExternalStore } from 'react';
import { deviceStorage } from './device-storage.ts';

export function readStored(key: string): string | undefined {
  return deviceStorage?.getItem(key) ?? undefined;
}

export function store(key: string, value: object): void {
  deviceStorage?.setItem(key, JSON.stringify(value));
  dispatchEvent(new Event('storage'));
}

function onChange(changed: () => void) {
  addEventListener('storage', changed);

  return () => removeEventListener('storage', changed);
}

export function useStored(key: string): string | undefined {
  const read = () => readStored(key);

  return useSyncExternalStore(onChange, read, read);
}
