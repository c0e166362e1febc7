import type { Element } from './tree.ts';

/** What the page's authors call an element, in its class, id and test hooks, as lower-case words between spaces. */
export function namesOf({ className, hooks }: Element): string {
  const names = ` ${className}${hooks} `;
  if (!/[A-Z:[]| (?:has-|with-|product_[ct])/.test(names)) return names;

  // Classes such as `md:hidden` hold only at times, and those such as `has-old-price` describe something else.
  // WooCommerce adds the product's categories and tags, which may be any word.
  return names
    .replace(/ (?:has-|with-|product_(?:cat|tag)-|[^ :[]*[:[])\S*/g, ' ')
    .replace(/([a-z])(?=[A-Z])/g, '$1-')
    .toLowerCase();
}
