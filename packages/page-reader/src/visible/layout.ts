import { foldWords } from '../offer/availability.ts';
import { namesOf } from '../html/element-names.ts';
import {
  type Element,
  type Tree,
  rawAttribute,
  closest,
  commonAncestor,
  contains,
  textCount,
  textOf,
} from '../html/tree.ts';
import { remembering } from '../once.ts';
import type { Title } from './title.ts';
import { NAMED, SAID } from './vocabulary.ts';

/** What an element is part of. Wrappers that also hold the title say nothing: they hold the product. */
export interface Place {
  /** Another product's card, or a list of them. */
  otherProduct: boolean;
  /** Other products that are named as suggestions, which a listing's own entries are not. */
  suggested: boolean;
  /** The site's menus, basket, filters or footer. */
  surroundings: boolean;
  overlay: boolean;
  hidden: boolean;
  description: boolean;
}

export interface Layout {
  tree: Tree;
  titles: Title[];
  placeOf(element: Element): Place;
  names(element: Element): string;
  /** How far a text is from the nearest title: about 0 beside it, 5 a screen away, 10 elsewhere on the page. */
  distance: (position: number) => number;
}

const MAIN: Place = {
  otherProduct: false,
  suggested: false,
  surroundings: false,
  overlay: false,
  hidden: false,
  description: false,
};
const MAX_CARD_TEXTS = 45;

/** A text of more characters than this is prose. */
const PROSE = 70;

export const leadsAway = (href: string | undefined) =>
  href !== undefined &&
  !/^(?:$|[#?]|javascript:|tel:|mailto:)|\.(?:jpe?g|png|webp|gif|avif|pdf)\b/i.test(href);

const shapeOf = (element: Element) => `${element.tag} ${/[^\s\d]+/.exec(element.className)?.[0] ?? ''}`;

/** A card is the smallest box around a link to another page, a picture and some words, when the page has others like it. */
function findCards(tree: Tree, holdsTitle: (element: Element) => boolean): Set<Element> {
  const { elements } = tree;
  const pictures = new Uint32Array(elements.length + 1);
  for (const { tag, index } of elements)
    pictures[index + 1] = (pictures[index] ?? 0) + (tag === 'img' ? 1 : 0);

  // A picture and words that lead to the same page make a card even on their own.
  const lone: Element[] = [];
  const byShape = new Map<string, Set<Element>>();
  for (const link of elements) {
    if (link.tag !== 'a' || !leadsAway(rawAttribute(link, 'href'))) continue;

    let box: Element | null = link;
    const isWhole = (at: Element) => textCount(at) >= 2 && pictures[at.endIndex] !== pictures[at.index];
    for (let level = 0; box && !isWhole(box); level++)
      box = level < 6 && textCount(box) < MAX_CARD_TEXTS ? box.parent : null;

    // The link is on the picture or the name. One that is only somewhere in the box, such as "delivery", is not enough.
    const pictured = pictures[link.endIndex] !== pictures[link.index];
    if (!box || textCount(box) > MAX_CARD_TEXTS || holdsTitle(box) || (!pictured && textCount(box) > 15))
      continue;

    const isTwin = (other: Element) =>
      other !== link && other.tag === 'a' && rawAttribute(other, 'href') === rawAttribute(link, 'href');
    if (
      pictured &&
      textCount(box) <= 6 &&
      (textCount(link) > 0 || elements.slice(box.index, box.endIndex).some(isTwin))
    )
      lone.push(box);

    // Its price may sit beside that box, in a wrapper that the list repeats.
    for (
      let level = 0;
      box && level < 4 && textCount(box) <= MAX_CARD_TEXTS && !holdsTitle(box);
      level++, box = box.parent
    ) {
      const key = `${box.parent?.index} ${shapeOf(box)}`;
      byShape.set(key, (byShape.get(key) ?? new Set<Element>()).add(box));
    }
  }

  return new Set(
    [...byShape]
      .flatMap(([key, boxes]) => (boxes.size > (key.endsWith('div ') ? 2 : 1) ? [...boxes] : []))
      .concat(lone),
  );
}

const isHeading = (element: Element) =>
  (element.tag.length === 2 && /^h[2-6]$/.test(element.tag)) ||
  (textCount(element) === 1 &&
    (element.tag === 'div' || element.tag === 'p' || element.tag === 'span') &&
    /[tT]itle|[hH]ead/.test(element.className) &&
    !closest(element, 2, ({ tag }) => tag === 'a' || tag === 'button' || tag === 'li'));

/** The stretches of elements under a heading such as "You may also like". */
function findSuggestions(tree: Tree, holdsTitle: (element: Element) => boolean): [number, number][] {
  return tree.elements
    .filter(isHeading)
    .slice(0, 200)
    .filter((heading) => SAID.otherProducts.test(foldWords(textOf(tree, heading))))
    .map((heading) => {
      let section = heading;
      while (section.parent && section.endText <= heading.endText + 1) section = section.parent;

      const nextTitle =
        holdsTitle(section) && tree.elements.slice(heading.index, section.endIndex).find(holdsTitle);
      return [heading.index, nextTitle ? nextTitle.index : section.endIndex];
    });
}

const SHOWN_WHEN_WIDE = /(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline)/;

/** React streams the slow parts of a page in hidden boxes, and moves each into its place on arrival. */
const STREAMED = /^ S:[\da-f]+$/;

function isHidden({ tag, className, concealed, hooks }: Element): boolean {
  return (
    (concealed && !STREAMED.test(hooks)) ||
    tag === 'template' ||
    tag === 'title' ||
    (className !== '' && NAMED.hidden.test(className) && !SHOWN_WHEN_WIDE.test(className))
  );
}

/**
 * Counts the texts before a position, leaving out closed panels and the options of lists, which take no room.
 * Running prose counts once, because a description may stand between a title and its buy box.
 */
function countShown(tree: Tree, holdsTitle: (element: Element) => boolean): (position: number) => number {
  const counts = new Uint32Array(tree.texts.length + 1).fill(1, 1);
  let skipTo = 0;

  const isProse = (position: number) => (tree.texts[position]?.raw.length ?? 0) > PROSE;
  for (let position = 1; position < tree.texts.length; position++)
    if (isProse(position) && isProse(position - 1)) counts[position + 1] = 0;

  for (const element of tree.elements) {
    if (element.index < skipTo || textCount(element) < 4) continue;
    if (element.tag !== 'select' && (!isHidden(element) || holdsTitle(element))) continue;

    counts.fill(0, element.firstText + 2, element.endText + 1);
    skipTo = element.endIndex;
  }

  for (let i = 1; i < counts.length; i++) counts[i] = (counts[i] ?? 0) + (counts[i - 1] ?? 0);
  return (position) => counts[Math.min(position, tree.texts.length)] ?? 0;
}

export function layoutOf(tree: Tree, titles: Title[]): Layout {
  const holdsTitle = (element: Element) => titles.some((title) => contains(element, title.element));
  const cards = findCards(tree, holdsTitle);
  const suggestions = findSuggestions(tree, holdsTitle);
  const knownNames: (string | undefined)[] = tree.elements.map(() => undefined);
  const places: (Place | undefined)[] = tree.elements.map(() => undefined);

  const names = (element: Element) => (knownNames[element.index] ??= namesOf(element));

  // A page repeats a few names many times.
  const partCalled = remembering((called) => ({
    otherProducts: NAMED.otherProducts.test(called) && !NAMED.price.test(called),
    surroundings: NAMED.surroundings.test(called),
    overlay: NAMED.overlay.test(called),
    description: NAMED.description.test(called),
  }));

  // Whatever a plug-in calls the box under the title, a price that opens it is the product's.
  const opensWithPrice = ({ firstText }: Element) =>
    firstText === titles[0]?.element.endText &&
    closest(tree.texts[firstText]!.parent, 2, (at) => NAMED.price.test(names(at))) !== null;

  function findPlace(element: Element): Place {
    const { tag, parent, index } = element;
    if (!parent || tag === 'body' || tag === 'html' || holdsTitle(element)) return MAIN;

    const outer = placeOf(parent);
    if (outer.otherProduct) return outer;
    if (cards.has(element)) return { ...outer, otherProduct: true };

    const called = partCalled(names(element));
    const suggested =
      suggestions.some(([from, to]) => from <= index && index < to) ||
      (textCount(element) > 1 && called.otherProducts && !opensWithPrice(element));

    return {
      otherProduct: suggested,
      suggested,
      surroundings:
        outer.surroundings ||
        tag === 'nav' ||
        (tag === 'footer' && textCount(element) > 12) ||
        called.surroundings,
      overlay: outer.overlay || tag === 'dialog' || called.overlay,
      hidden: outer.hidden || isHidden(element),
      description: outer.description || called.description,
    };
  }

  const placeOf = (element: Element): Place => (places[element.index] ??= findPlace(element));

  const distances: (number | undefined)[] = tree.texts.map(() => undefined);
  const shownBefore = countShown(tree, holdsTitle);

  function distance(position: number): number {
    const text = tree.texts[position];
    if (!text || titles.length === 0) return 5;

    return (distances[position] ??= Math.min(
      ...titles.map(({ element }) => {
        const texts = Math.max(
          0,
          (shownBefore(element.firstText) - shownBefore(position)) * 3,
          shownBefore(position) - shownBefore(element.endText),
        );
        return (
          Math.log2(1 + texts / 4) + Math.log2(1 + textCount(commonAncestor(text.parent, element)) / 60) / 2
        );
      }),
    ));
  }

  return { tree, titles, placeOf, names, distance };
}
