export { type Fetcher, createFetcher } from './fetcher.ts';
export { hostOf, parseHost } from './host.ts';
export { type BotNames, readIdentities, renameBots } from './identity.ts';
export { forgetIdleHosts } from './idle-hosts.ts';
export { type Closure, type DueLane, dueLanes, reserveLane, wakeLanes } from './lanes.ts';
export { InterruptedError } from './lease.ts';
export type { Changed, Fetched, NotRead, Probed, Validators } from './outcome.ts';
export {
  type OwnerRequest,
  type OwnerRequests,
  LONGEST_DELAY_MS,
  pathPattern,
  readOwnerRequests,
  recordOwnerRequest,
} from './owner-requests.ts';
export type { FetchOptions, Secrets } from './request.ts';
export { type HostConduct, forgetOldTraffic, hostConduct } from './traffic.ts';
export type { Turn } from './turn.ts';
