import type { Platform, RunningApp } from '@mannerly/polling';

export interface App {
  start(platform: Platform): RunningApp | Promise<RunningApp>;
}

export const APPS = {
  scheduler: () => import('@mannerly/scheduler'),
  'product-worker': () => import('@mannerly/product-worker'),
  'notice-worker': () => import('@mannerly/notice-worker'),
  'gtfs-worker': () => import('@mannerly/gtfs-worker'),
  'push-worker': () => import('@mannerly/push-worker'),
  server: () => import('@mannerly/server'),
} satisfies Record<string, () => Promise<App>>;

export type AppName = keyof typeof APPS;
