// Answers that the server itself shapes. The types of all others come from their domain's package.
import type { OwnerRequests } from '@mannerly/fetcher';
import type { Licence } from '@mannerly/polling';
import type { SourceKind } from '@mannerly/sources';

export interface Site {
  name: string;
  logo: string | null;
  language: string;
  currency: string | null;
  operator: string | null;
  admin: boolean;
  hasContact: boolean;
  kinds: SourceKind['kind'][];
  simulated: boolean;
  tiles: { url: string; attribution: string | null } | null;
}

export interface TransitSource {
  id: string;
  kind: SourceKind['kind'];
  operator: string;
  licence: Licence | null;
  state: string;
  readAt: string | null;
  dataAt: string | null;
  quiet: boolean;
}

export interface HostSummary extends OwnerRequests {
  host: string;
  requests: number;
  closedUntil: string | null;
}
