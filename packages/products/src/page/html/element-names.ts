import type { Element } from './tree.ts';

const NAMING = /^(?:class|id|itemprop)$|^data-(?:test|qa|cy|auto|hook|ui-id|price-type)/;

/** What the page's authors call an element, in its class, id and test hooks, as lower-case words between spaces. */
export function namesOf({ attributes }: Element): string {
  let names = ' ';
  for (const key in attributes)
    if (key === 'class' || NAMING.test(key)) names += `${attributes[key]?.slice(0, 400)} `;
  if (!/[A-Z:[]/.test(names)) return names;

  // Utility classes with a condition, such as `md:hidden` or `hover:line-through`, do not describe the element.
  return names
    .replace(/ [^ :[]*[:[]\S*/g, ' ')
    .replace(/([a-z])(?=[A-Z])/g, '$1-')
    .toLowerCase();
}
