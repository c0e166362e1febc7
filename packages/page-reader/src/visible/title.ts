import { namesOf } from '../html/element-names.ts';
import { type Element, type Tree, textAt, textCount, textOf, closest, attribute } from '../html/tree.ts';
import { likenessTo } from '../names.ts';
import { NAMED } from './vocabulary.ts';

export interface Title {
  element: Element;
  text: string;
  /** How well it fits the page's other names for itself, from 0 to 1. */
  fit: number;
}

const NOT_SHOWN = /^(?:title|option|a|nav|noscript|template|footer)$/;
const HOME = /^(?:(?:https?:)?\/\/[^/]+\/?|\/|\/?index\.\w+)$/;
const MAX_TRIES = 400;

/** Many shops make their own name the h1, as a link to the home page. */
function isLogo(tree: Tree, heading: Element): boolean {
  const links = [heading.parent, tree.elements[heading.index + 1]].filter(
    (one) => one?.tag === 'a' && textCount(one) > 0 && one.firstText === heading.firstText,
  );

  return (
    closest(heading, 1, (at) => textCount(at) <= 3 && namesOf(at).includes('logo')) !== null ||
    links.some((link) => link && HOME.test(attribute(link, 'href') ?? ''))
  );
}

/** The places where the page shows its product's name, best first. Layouts for phones often repeat it. */
export function findTitles(tree: Tree, names: string[]): Title[] {
  const tests = names.map(likenessTo);
  const titleOf = (element: Element, text: string): Title => ({
    element,
    text,
    fit: Math.max(0, ...tests.map((test) => test(text))),
  });
  const best = (titles: Title[]) => {
    const top = Math.max(...titles.map((title) => title.fit));
    return titles.filter((title) => title.fit >= top - 0.05).slice(0, 4);
  };

  const headings = tree.elements
    .filter((element) => element.tag === 'h1' && textCount(element) > 0 && !isLogo(tree, element))
    .slice(0, MAX_TRIES)
    .map((element) => titleOf(element, textOf(tree, element)));
  if (headings.some((title) => title.fit >= 0.5)) return best(headings);

  // Without a fitting h1, any text that repeats the page's name will do, a lesser heading best.
  const start = names.flatMap((name) => name.toLowerCase().split(' ', 3)).filter((word) => word.length > 2);
  const others: Title[] = [];
  for (const [position, { raw, parent }] of tree.texts.entries()) {
    if (others.length >= MAX_TRIES) break;

    const lower = raw.length < 400 ? (raw.includes('&') ? textAt(tree, position) : raw).toLowerCase() : '';
    if (!start.some((word) => lower.includes(word))) continue;

    const title = titleOf(parent, textAt(tree, position));
    if (
      title.fit < 0.6 ||
      closest(parent, 4, (at) => NOT_SHOWN.test(at.tag) || NAMED.surroundings.test(namesOf(at)))
    )
      continue;

    const standsOut = closest(parent, 1, (at) => /^h\d$/.test(at.tag) || NAMED.title.test(namesOf(at)));
    others.push(standsOut ? title : { ...title, fit: title.fit - 0.2 });
  }

  // Other names that fit as well are those of the entries in a list.
  const fitting = best(others);
  return fitting.length > 0 ? fitting.filter(({ text }) => text === fitting[0]?.text) : best(headings);
}
