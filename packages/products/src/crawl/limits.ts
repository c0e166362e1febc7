import { MINUTE, SECOND } from '@mannerly/platform/clock';
import { SITEMAP_LIMITS } from '../sitemap/entry.ts';

export { isOffLimits } from './off-limits.ts';

export const PAGE_LIMITS = { maxBytes: 16 * 2 ** 20, timeoutMs: 20 * SECOND };
export const SITEMAP_DOWNLOAD = { maxBytes: SITEMAP_LIMITS.bytes, timeoutMs: 5 * MINUTE, spool: true };
