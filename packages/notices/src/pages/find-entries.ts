import type { AnyNode, Element } from 'domhandler';
import { NAMES } from './page-words.ts';
import { type Nodes, namesOf, outermost } from './page.ts';

/** What an element holds, counted once for the whole page. */
interface Makeup {
  characters: number;
  /** The first heading's tag, or `title` for an element named as one. */
  heading: string | null;
  hasPageHeading: boolean;
  hasLink: boolean;
  hasDate: boolean;
}

export const HEADING = /^(h[1-6]|summary|dt)$/;
export const TITLE_NAME = /title|heading|headline|tytul|naglowek|baslik/i;

const CONTAINERS = /^(article|section|div|li|tr|details|a|p|dl)$/;
const DATE = /\d\d?\.\d\d\.\d{4}|\d{4}-\d\d-\d\d/;

/** The least share of the page's text that a list must hold: the plainer its entries, the more. */
const LEAST_SHARE = { headed: 0.2, linked: 0.4, plain: 0.75 };
const SHORTEST_ENTRY = 15;
const SHORTEST_PLAIN_ENTRY = 30;

function isElement(node: AnyNode | null): node is Element {
  return node !== null && 'attribs' in node;
}

/** A class with digits names one entry, and these name its place in the list. */
function sharedClasses({ attribs }: Element): string[] {
  return (attribs.class ?? '')
    .split(/\s+/)
    .filter((name) => /^[a-z][a-z_-]*$/i.test(name) && !/^(odd|even|first|last|active|new)$/.test(name));
}

export function selectorOf(element: AnyNode | null): string {
  if (!isElement(element) || !/^[a-z][a-z\d-]*$/.test(element.name)) return '*';

  const [name] = sharedClasses(element);
  const { id = '' } = element.attribs;

  return element.name + (name ? `.${name}` : /^[a-z][a-z_-]*$/i.test(id) ? `#${id}` : '');
}

function measure(node: AnyNode, makeups: Map<Element, Makeup>): Makeup {
  const text = node.nodeType === 3 && 'data' in node ? node.data.replace(/\s+/g, ' ').trim() : '';
  const own = isElement(node) ? node : null;
  const parts = 'children' in node ? node.children.map((child) => measure(child, makeups)) : [];
  const characters = parts.reduce((sum, part) => sum + part.characters, text.length);
  const ownHeading =
    own && (HEADING.test(own.name) ? own.name : TITLE_NAME.test(namesOf(own)) ? 'title' : null);

  const makeup = {
    characters,
    heading: parts.find((part) => part.heading)?.heading ?? (characters > 0 ? ownHeading : null),
    hasPageHeading: own?.name === 'h1' || parts.some((part) => part.hasPageHeading),
    hasLink: own?.name === 'a' || parts.some((part) => part.hasLink),
    hasDate: own?.name === 'time' || DATE.test(text) || parts.some((part) => part.hasDate),
  };
  if (own) makeups.set(own, makeup);

  return makeup;
}

/** Every set of elements that one selector would pick. */
function candidates(elements: Element[]): Map<string, Element[]> {
  const groups = new Map<string, Element[]>();

  for (const element of elements.filter(({ name }) => CONTAINERS.test(name))) {
    const classes = sharedClasses(element);
    const selectors = [
      ...(element.name === 'article' ? ['article'] : []),
      ...classes.map((name) => `${element.name}.${name}`),
      ...(classes.length === 0 || element.name !== 'div'
        ? [`${selectorOf(element.parent)} > ${element.name}`]
        : []),
    ];

    for (const selector of selectors)
      if (!groups.get(selector)?.push(element)) groups.set(selector, [element]);
  }

  return groups;
}

/** Zero for what is no list. More entries count for more than longer ones, so a day's entries beat the day. */
function score(members: Element[], makeups: Map<Element, Makeup>, total: number): number {
  const all = members
    .map((member) => makeups.get(member)!)
    .filter(({ characters }) => characters >= SHORTEST_ENTRY);
  const [first] = members;
  if (!first || all.length === 0 || all.filter((makeup) => makeup.hasPageHeading).length === 1) return 0;

  const most = (test: (makeup: Makeup) => unknown) => all.filter(test).length > 0.6 * all.length;
  const isNamed =
    first.name === 'article' ||
    NAMES.entry.test(
      `${namesOf(first)} ${isElement(first.parent) && first.name === 'li' ? namesOf(first.parent) : ''}`,
    );
  const headed =
    first.name !== 'p' &&
    all.some(({ heading }, index) => index < 2 && heading && most((makeup) => makeup.heading === heading));
  const linked = (first.name !== 'p' || isNamed) && most((makeup) => makeup.hasLink || makeup.hasDate);
  const plain =
    (isNamed || /^(li|tr)$/.test(first.name)) && most(({ characters }) => characters >= SHORTEST_PLAIN_ENTRY);

  const kind = headed ? 'headed' : linked ? 'linked' : plain ? 'plain' : null;
  const share = all.reduce((sum, { characters }) => sum + characters, 0) / total;
  if (!kind || share < LEAST_SHARE[kind] || (all.length === 1 && !(isNamed && kind !== 'plain'))) return 0;

  const weight = (headed ? 4 : 1) * (isNamed ? 2 : 1) * (first.name === 'article' ? 1.5 : 1);

  return weight * all.reduce((sum, { characters }) => sum + Math.sqrt(Math.min(characters, 600)), 0);
}

/** Headings that stand side by side, each followed by its text. */
function sectionHeadings(elements: Element[]): string | null {
  const headings = elements.filter(({ name }) => /^(h[2-5]|dt)$/.test(name));
  const counts = new Map<string, number>();

  for (const { parent, name } of headings.filter((heading) => heading.next)) {
    const selector = `${selectorOf(parent)} > ${name}`;
    counts.set(selector, (counts.get(selector) ?? 0) + 1);
  }

  return [...counts].find(([, count]) => count > 1)?.[0] ?? null;
}

/** A selector for the repeated entries in a page's content, or null if it holds no list. */
export function findEntries(content: Nodes): string | null {
  const makeups = new Map<Element, Makeup>();
  const total = measure(content[0]!, makeups);
  // Reversed, an element comes before what it holds, and so wins a tie with it.
  const elements = [...makeups.keys()].filter((element) => element !== content[0]).reverse();
  const pageHeading = elements.findLast(({ name }) => name === 'h1');
  const characters = total.characters - (pageHeading ? makeups.get(pageHeading)!.characters : 0);

  let best: { selector: string | null; score: number } = { selector: null, score: 0 };
  for (const [selector, members] of candidates(elements)) {
    const points = score(outermost(members), makeups, characters);
    if (points > best.score) best = { selector, score: points };
  }

  const sections = sectionHeadings(elements.toReversed());
  const isLone = best.selector !== null && content.find(best.selector).length === 1;

  return isLone && sections && !content.find(best.selector!).is('article')
    ? sections
    : (best.selector ?? sections);
}
