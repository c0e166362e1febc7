import { InputError } from '@mannerly/platform/errors';
import { decodeText } from '@mannerly/net/text';
import { type Cheerio, type CheerioAPI, load } from 'cheerio/slim';
import type { AnyNode, Element } from 'domhandler';
import { Parser } from 'htmlparser2';
import { LIMITS } from '../limits.ts';
import { type Document, ownLinks } from '../reading/entry.ts';
import { carriesFacts, speaksOfService } from '../text/footers.ts';
import { webLink } from '../text/links.ts';
import { paragraphsOf, squeeze } from '../text/paragraphs.ts';
import { depthGuard, sanitise } from '../text/sanitise.ts';
import { NAMES, STAND_IN } from './page-words.ts';

export type Nodes = Cheerio<AnyNode>;

export interface Page {
  $: CheerioAPI;
  url: string | null;
  /** The addresses that lead to it. */
  homes: string[];
  /** What its links are relative to. */
  base: string | null;
  title: string;
  /** It has its closing tag. */
  closed: boolean;
}

const NOT_TEXT = 'script, style, noscript, template, svg, iframe, select, input, textarea';
const LONGEST_STAND_IN = 1000;

export function namesOf({ attribs }: Element): string {
  return `${attribs.class ?? ''} ${attribs.id ?? ''}`;
}

function refuseOversized(html: string): void {
  const depth = depthGuard();
  const siblings = [0];
  let elements = 0;

  new Parser({
    onopentagname() {
      depth.open();
      if (++elements > LIMITS.elements) throw new InputError(`It has over ${LIMITS.elements} elements.`);
      if (++siblings[siblings.length - 1]! > LIMITS.siblings)
        throw new InputError(`It has over ${LIMITS.siblings} elements side by side.`);
      siblings.push(0);
    },
    onclosetag() {
      depth.close();
      siblings.pop();
    },
  }).end(html);
}

export function openPage(document: Document): Page {
  const { bytes, url, contentType } = document;
  const html = decodeText(bytes, contentType);
  if (!html.trim()) throw new InputError('It is empty.');
  if (html.startsWith('%PDF') || html.slice(0, 64).includes('\0'))
    throw new InputError('It is a document, a picture or an archive, not a web page.');

  refuseOversized(html);

  const $ = load(html);
  $(NOT_TEXT).remove();

  return {
    $,
    url,
    homes: ownLinks(document),
    base: webLink($('base[href]').attr('href'), url) ?? url,
    title: squeeze($('title').first().text()),
    closed: /<\/html\s*>/i.test(html),
  };
}

/** The nodes as sanitised markup. */
export function markupOf({ $, base }: Page, nodes: Nodes): string {
  return sanitise($.html(nodes), base);
}

export function linesOf(page: Page, nodes: Nodes): string[] {
  return paragraphsOf(markupOf(page, nodes)).map((paragraph) => paragraph.text);
}

/** Throws if these lines are a challenge or an error page. A notice can mention an error too, but it has facts. */
export function refuseStandIn(page: Page, lines: string[]): void {
  const text = lines.join('\n');
  const isStandIn = text.length < LONGEST_STAND_IN && STAND_IN.test(`${page.title}\n${text}`);

  if (isStandIn && !carriesFacts({ text, current: text }))
    throw new InputError('It is a challenge or an error page.');
}

/** Those that are not inside another of them. */
export function outermost<Node extends AnyNode>(nodes: Node[]): Node[] {
  const all = new Set<AnyNode>(nodes);

  return nodes.filter((node) => {
    for (let above = node.parent; above; above = above.parent) if (all.has(above)) return false;

    return true;
  });
}

/** Takes banners, clocks and bylines out of the nodes, and whatever the source's `remove` selector matches. */
export function dropRestless({ $ }: Page, nodes: Nodes, remove?: string): void {
  const isRestless = (element: Element) =>
    NAMES.restless.test(namesOf(element)) &&
    !NAMES.urgent.test(namesOf(element)) &&
    $(element).find('main, h1, article').length === 0 &&
    !speaksOfService(squeeze($(element).text()));

  nodes
    .find('[class], [id]')
    .filter((_, element) => isRestless(element) || NAMES.personal.test(namesOf(element)))
    .remove();
  if (remove) nodes.find(remove).remove();
}

/** The page's own part, without the menus and footers around it. It changes the page. */
export function contentOf({ $ }: Page): Nodes {
  const main = $('main, [role=main]').first();
  const root: Nodes = main.length > 0 ? main : $('body').length > 0 ? $('body') : $.root();

  root
    .find('head, title, nav, [role=navigation], [role=search], [role=complementary], [role=contentinfo]')
    .remove();
  root
    .find('[class], [id]')
    .filter(
      (_, element) => NAMES.surround.test(namesOf(element)) && $(element).find('h1, article').length === 0,
    )
    .remove();

  // An entry has a header and a footer of its own.
  const isInEntry = (element: Element) =>
    $(element)
      .parentsUntil(root as Cheerio<Element>)
      .is((_, above) => /^(article|li|section)$/.test(above.name) || NAMES.entry.test(namesOf(above)));
  root
    .find(main.length > 0 ? 'aside, footer' : 'aside, footer, header, #header, #footer, .header, .footer')
    .filter((_, element) => !isInEntry(element))
    .remove();

  return root;
}
