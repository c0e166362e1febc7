import { foldUrlText } from '../sitemap/url-words.ts';

export const CONSENT_PROBLEM =
  'redirected to a consent page, which the crawler cannot pass because it takes no cookies; ask the shop for a feed';

/** A whole host label or path segment, in English, Turkish, Polish or German. `/cookies` alone may be biscuits. */
const CONSENT =
  /^(?:(?:cookies?|privacy|gdpr|collect)?consent(?:s|page|manager)?|(?:cookie|privacy)(?:wall|gate|check)|gdpr|cerez(?:onayi?|izni)|rodo|zgod[ay](?:nacookies)?|(?:cookie)?(?:einwilligung|zustimmung))$/;

export function isConsentPage({ hostname, pathname }: URL): boolean {
  const names = [hostname.split('.', 1)[0]!, ...foldUrlText(pathname).split('/')];

  return names.some((name) => CONSENT.test(name.replace(/\.[a-z]+$|[-_]/g, '')));
}
