import { referencesIn } from '@mannerly/platform';
import { isTypedAddress } from '@mannerly/net';
import { MerchantRefusal } from './refusal.ts';

const LONGEST_ADDRESS = 2000;
const HOST_NAME = /^(?=.{1,253}$)([\w-]+\.)+[\w-]+\.?$/;

function webAddress(typed: string): URL | null {
  const text = typed.trim();
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return null;

  url.hash = '';

  return HOST_NAME.test(url.hostname) && url.href.length <= LONGEST_ADDRESS ? url : null;
}

/** The origin of a shop's address as a person types or pastes it. */
export function shopOrigin(typed: string): string {
  const url = webAddress(typed);
  if (!url) throw new MerchantRefusal('shopAddress');

  return url.origin;
}

/**
 * The address of a feed or sitemap that a merchant names. Once approved it counts as typed by the operator, who may
 * name a private address or a `${SECRET}`. A merchant may do neither.
 */
export function fileAddress(typed: string, origin: string): string {
  const url = webAddress(typed.trim().startsWith('/') ? origin + typed.trim() : typed);

  if (!url || referencesIn(typed + url.href).length > 0 || (isTypedAddress(url) && url.origin !== origin))
    throw new MerchantRefusal('fileAddress');

  return url.href;
}
