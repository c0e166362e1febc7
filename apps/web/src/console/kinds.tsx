import type { KindSummary } from '@mannerly/bots';
import { useApi } from '../api/client.ts';

/** The kinds of source that this server knows. Empty until it has answered. */
export function useKinds(): KindSummary[] {
  return useApi<{ kinds: KindSummary[] }>('/kinds').data?.kinds ?? [];
}

export function KindLabel({ kind }: { kind: string }) {
  return <span>{useKinds().find((each) => each.kind === kind)?.label}</span>;
}
