import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { Parser } from 'htmlparser2';

/** Browsers flatten a page at this depth too. The parser's cost grows with depth, so reading stops there. */
export const MAX_DEPTH = 512;

/** An element knows its contents as ranges of the tree's two lists, so no reading needs recursion. */
export interface Element {
  tag: string;
  /** Undecoded; read text from them with `attribute`. */
  attributes: Record<string, string | undefined>;
  parent: Element | null;
  index: number;
  endIndex: number;
  firstText: number;
  endText: number;
}

export interface Text {
  raw: string;
  parent: Element;
}

/** Elements and non-blank texts, each in document order. */
export interface Tree {
  elements: Element[];
  texts: Text[];
  tooDeep: boolean;
}

export function parseTree(html: string): Tree {
  const root: Element = {
    tag: '',
    attributes: {},
    parent: null,
    index: 0,
    endIndex: 0,
    firstText: 0,
    endText: 0,
  };
  const tree: Tree = { elements: [root], texts: [], tooDeep: false };
  const { elements, texts } = tree;
  let open = root;
  let depth = 0;

  function close() {
    open.endIndex = elements.length;
    open.endText = texts.length;
    open = open.parent ?? root;
    depth--;
  }

  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        open = {
          tag,
          attributes,
          parent: open,
          index: elements.length,
          endIndex: 0,
          firstText: texts.length,
          endText: 0,
        };
        elements.push(open);

        if (++depth > MAX_DEPTH) {
          tree.tooDeep = true;
          parser.pause();
        }
      },
      ontext(raw) {
        if (/\S/.test(raw)) texts.push({ raw, parent: open });
      },
      onclosetag: close,
    },
    { decodeEntities: false },
  );

  parser.end(html);
  while (depth >= 0) close();

  return tree;
}

/** One line of text, without entities or invisible characters. */
export function tidy(raw: string): string {
  return (raw.includes('&') ? decodeHTML(raw) : raw).replace(/[\s\u200b-\u200f\u202a-\u202e]+/g, ' ').trim();
}

export function attribute(element: Element, name: string): string | undefined {
  const raw = element.attributes[name];

  return raw?.includes('&') ? decodeHTMLAttribute(raw) : raw;
}

/** The start of one text, which is all that a label or a price needs. */
export function textAt(tree: Tree, position: number): string {
  return tidy(tree.texts[position]?.raw.trim().slice(0, 600) ?? '');
}

/** An element's first few texts. */
export function textsOf(tree: Tree, element: Element): string[] {
  const count = Math.min(element.endText - element.firstText, 12);

  return Array.from({ length: count }, (_, i) => textAt(tree, element.firstText + i)).filter(Boolean);
}

export const textOf = (tree: Tree, element: Element) => textsOf(tree, element).join(' ');

export const textCount = (element: Element) => element.endText - element.firstText;

export const contains = (outer: Element, inner: Element) =>
  outer.index <= inner.index && inner.index < outer.endIndex;

export function commonAncestor(a: Element, b: Element): Element {
  let outer = a;
  while (outer.parent && !contains(outer, b)) outer = outer.parent;

  return outer;
}

/** The element itself or the nearest of its first `levels` ancestors that passes the test. */
export function closest(
  element: Element,
  levels: number,
  test: (element: Element) => boolean,
): Element | null {
  let at: Element | null = element;
  for (let level = 0; at && level <= levels; level++, at = at.parent) if (test(at)) return at;

  return null;
}
