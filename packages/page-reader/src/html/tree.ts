import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { Parser } from 'htmlparser2';
import { decoded, trimmedText } from './bytes.ts';

/** Browsers flatten a page at this depth too. The parser's cost grows with depth, so reading stops there. */
export const MAX_DEPTH = 512;

/** An element knows its contents as ranges of the tree's two lists, so no reading needs recursion. */
export interface Element {
  tag: string;
  className: string;
  /** Its id and test hooks. */
  hooks: string;
  /** Hidden by an attribute of its own. */
  concealed: boolean;
  /** Has a microdata or RDFa attribute. */
  marked: boolean;
  /** Names and undecoded values in turn, which is far cheaper to build than an object. Read them with `attribute`. */
  attributes: string[];
  parent: Element | null;
  index: number;
  endIndex: number;
  firstText: number;
  endText: number;
}

export interface Text {
  /** Trimmed, with its entities still in it. */
  raw: string;
  /** Kept once `textAt` has made it. */
  line: string | undefined;
  parent: Element;
}

/** Elements and non-blank texts, each in document order. */
export interface Tree {
  elements: Element[];
  texts: Text[];
  tooDeep: boolean;
}

const HOOK = /^data-(?:test|qa|cy|auto|hook|ui-id|price-type)/;
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const MARKS = new Set(['itemprop', 'itemscope', 'itemtype', 'typeof', 'property']);

/** Common attributes that no reading asks for. */
const UNREAD = new Set([
  'srcset',
  'sizes',
  'width',
  'height',
  'loading',
  'decoding',
  'target',
  'tabindex',
  'aria-hidden',
]);

/** Shared by the many elements that have only a class. */
const NO_ATTRIBUTES: string[] = [];

/** Some frameworks escape even the spaces between class names. */
const unescaped = (value: string) => (value.includes('&') ? decodeHTMLAttribute(value) : value);

function addAttribute(element: Element, name: string, value: string): void {
  if (name === 'class') {
    element.className = unescaped(value).slice(0, 400);
    return;
  }
  if (UNREAD.has(name)) return;

  if (element.attributes === NO_ATTRIBUTES) element.attributes = [name, value];
  else if (element.attributes.length < 200) element.attributes.push(name, value);

  if (MARKS.has(name)) element.marked = true;
  else if (
    name === 'hidden' ||
    name === 'x-cloak' ||
    (name === 'style' && HIDING_STYLE.test(unescaped(value)))
  )
    element.concealed = true;

  if (
    (name === 'id' || name === 'itemprop' || (name.length > 6 && HOOK.test(name))) &&
    element.hooks.length < 300
  )
    element.hooks += ` ${unescaped(value).slice(0, 100)}`;
}

/** Readings compare tags all the time, and two literals are compared by address rather than letter by letter. */
const COMMON_TAGS = new Map(
  [
    'div',
    'span',
    'a',
    'li',
    'ul',
    'p',
    'img',
    'i',
    'button',
    'input',
    'option',
    'label',
    'td',
    'tr',
    'br',
  ].map((tag) => [tag, tag]),
);

/** The parser drops a form inside a form, as browsers do, but would pass its attributes on as the last tag's. */
class PageParser extends Parser {
  opening: Element | null = null;

  override onopentagname(start: number, end: number): void {
    this.opening = null;
    super.onopentagname(start, end);
  }
}

/** `html` holds UTF-8 bytes, as an excerpt does. */
export function parseTree(html: string): Tree {
  const tree: Tree = { elements: [], texts: [], tooDeep: false };
  const { elements, texts } = tree;

  function add(tag: string, parent: Element | null): Element {
    const element = {
      tag,
      className: '',
      hooks: '',
      concealed: false,
      marked: false,
      attributes: NO_ATTRIBUTES,
      parent,
      index: elements.length,
      endIndex: 0,
      firstText: texts.length,
      endText: 0,
    };
    elements.push(element);

    return element;
  }

  let open = add('', null);
  let depth = 0;

  function close() {
    open.endIndex = elements.length;
    open.endText = texts.length;
    open = open.parent ?? open;
    depth--;
  }

  const parser: PageParser = new PageParser(
    {
      onopentagname(tag) {
        open = parser.opening = add(COMMON_TAGS.get(tag) ?? tag, open);

        if (++depth > MAX_DEPTH) {
          tree.tooDeep = true;
          parser.pause();
        }
      },
      onattribute(name, value) {
        if (parser.opening) addAttribute(parser.opening, name, value);
      },
      ontext(bytes) {
        const raw = trimmedText(bytes);
        if (raw) texts.push({ raw, line: undefined, parent: open });
      },
      onclosetag: close,
    },
    { decodeEntities: false },
  );

  parser.end(html);
  while (depth >= 0) close();

  return tree;
}

const UNTIDY = /[^ -%'-~\xa1-\u167f]|  /;

/** One line of text, without entities or invisible characters. */
export function tidy(raw: string): string {
  if (!UNTIDY.test(raw)) return raw.trim();

  return (raw.includes('&') ? decodeHTML(raw) : raw).replace(/[\s\u200b-\u200f\u202a-\u202e]+/g, ' ').trim();
}

/** An attribute as the page's bytes have it, which is enough to test or compare it. */
export function rawAttribute({ attributes }: Element, name: string): string | undefined {
  for (let i = 0; i < attributes.length; i += 2) if (attributes[i] === name) return attributes[i + 1];

  return undefined;
}

export function attribute(element: Element, name: string): string | undefined {
  const raw = rawAttribute(element, name);

  return raw && unescaped(decoded(raw));
}

/** The start of one text, which is all that a label or a price needs. */
export function textAt(tree: Tree, position: number): string {
  const text = tree.texts[position];

  return text ? (text.line ??= tidy(text.raw.slice(0, 600))) : '';
}

/** An element's first few texts. */
export function textsOf(tree: Tree, element: Element): string[] {
  const end = Math.min(element.endText, element.firstText + 12);
  const lines: string[] = [];
  for (let position = element.firstText; position < end; position++) lines.push(textAt(tree, position));

  return lines.filter(Boolean);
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

export const isInside = (element: Element, levels: number, test: (element: Element) => boolean) =>
  closest(element, levels, test) !== null;
