import { type Element, closest } from './tree.ts';

/** The classes in a selector: the element's own last, and before it those that it or a box around it has. */
export type StyleRule = string[];

const STRIKE = 'line-through';
const MAX_RULES = 200;
const LONGEST_RULE = 1000;

/** Classes, each perhaps on a tag, one inside the other. Other selectors hold only at times, or need a browser. */
const OF_CLASSES = /^(?:[a-z\d]*(?:\.[\w-]+)+(?:[ >]+|$))+$/;

/** The selectors of the rule that is open at the end of `css`. */
function openSelectors(css: string): string[] {
  const brace = css.lastIndexOf('{');
  if (brace < 0 || css.includes('}', brace)) return [];

  const parts = css.slice(0, brace).split(/[{}]|\*\//);
  return (parts.at(-1) ?? '').split(',').map((selector) => selector.trim());
}

export function findStrikingRules(styles: Buffer[]): StyleRule[] {
  const selectors: string[] = [];
  let tries = MAX_RULES;

  for (const css of styles) {
    for (let at = css.indexOf(STRIKE); at >= 0 && tries-- > 0; at = css.indexOf(STRIKE, at + 1))
      selectors.push(...openSelectors(css.toString('latin1', Math.max(0, at - LONGEST_RULE), at)));
  }

  return selectors
    .filter((selector) => OF_CLASSES.test(selector))
    .slice(0, MAX_RULES)
    .map((selector) => selector.match(/(?<=\.)[\w-]+/g) ?? []);
}

const hasClass = (element: Element, name: string) => element.className.split(/\s+/).includes(name);

export const matchesRule = (element: Element, rule: StyleRule) =>
  rule.every((name, i) => closest(element, i === rule.length - 1 ? 0 : 30, (at) => hasClass(at, name)));
