import type { Element } from './tree.ts';

/** What the page's authors call an element, in its class, id and test hooks, as lower-case words between spaces. */
export function namesOf({ className, hooks }: Element): string {
  const names = ` ${className}${hooks} `;
  if (!/[A-Z:[]/.test(names)) return names;

  // Utility classes with a condition, such as `md:hidden` or `hover:line-through`, do not describe the element.
  return names
    .replace(/ [^ :[]*[:[]\S*/g, ' ')
    .replace(/([a-z])(?=[A-Z])/g, '$1-')
    .toLowerCase();
}
