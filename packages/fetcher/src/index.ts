export { type Fetcher, createFetcher } from './fetcher.ts';
export { hostOf, parseHost } from './host.ts';
export { type BotNames, readIdentities, renameBots } from './identity.ts';
export { forgetIdleHosts } from './storage/idle-hosts.ts';
export {
  type Closure,
  type DueLane,
  dueLanes,
  reserveLane,
  unattendedLanes,
  wakeLanes,
} from './storage/lanes.ts';
export { InterruptedError } from './lease.ts';
export type { Changed, Fetched, NotRead, Probed, Validators } from './outcome.ts';
export {
  type OwnerRequest,
  type OwnerRequests,
  LONGEST_DELAY_MS,
  readOwnerRequests,
  recordOwnerRequest,
} from './owner-requests.ts';
export { askOwnSite } from './own-site.ts';
export { pathPatterns } from './path-patterns.ts';
export type { FetchOptions, Secrets } from './request.ts';
export { DIRECTORY_PATH, DIRECTORY_TYPE, keyDirectory } from './signing/directory.ts';
export { type KeyStatus, keyStatuses, rotateKeys } from './signing/keys.ts';
export { signingOrigin } from './signing/signature.ts';
export { type HostConduct, forgetOldTraffic, hostConduct } from './storage/traffic.ts';
export type { Turn } from './turn.ts';
export { deferred } from './outcome.ts';
