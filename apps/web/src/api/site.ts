import type { Site } from './answers.ts';
import { useApi } from './client.ts';

export function useSite() {
  return useApi<Site>('/site');
}

export function useSiteName(): string {
  return useSite().data?.name ?? 'Mannerly';
}
