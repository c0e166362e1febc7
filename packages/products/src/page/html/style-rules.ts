import { type Element, closest } from './tree.ts';

/** The classes in a selector: the element's own last, and before it those that it or a box around it has. */
export type StyleRule = string[];

const MAX_RULES = 200;
const LONGEST_RULE = 1000;

/** Classes, each perhaps on a tag, one inside the other. Other selectors hold only at times, or need a browser. */
const OF_CLASSES = /^(?:[a-z\d]*(?:\.[\w-]+)+(?:[ >]+|$))+$/;

export function findStrikingRules(page: Buffer): StyleRule[] {
  const rules: StyleRule[] = [];

  for (
    let at = -1, tries = 0;
    tries < MAX_RULES && (at = page.indexOf('line-through', at + 1)) >= 0;
    tries++
  ) {
    const before = page.toString('latin1', Math.max(0, at - LONGEST_RULE), at);
    const open = before.lastIndexOf('{');
    if (open < 0 || /[<}]/.test(before.slice(open))) continue;

    const selectors =
      before
        .slice(0, open)
        .split(/[{}]|<style[^<>]*>|\*\//)
        .at(-1) ?? '';
    for (const selector of selectors.split(',').map((one) => one.trim()))
      if (OF_CLASSES.test(selector)) rules.push(selector.match(/(?<=\.)[\w-]+/g) ?? []);
  }

  return rules;
}

const hasClass = (element: Element, name: string) => element.className.split(/\s+/).includes(name);

export const matchesRule = (element: Element, rule: StyleRule) =>
  rule.every((name, i) => closest(element, i === rule.length - 1 ? 0 : 30, (at) => hasClass(at, name)));
