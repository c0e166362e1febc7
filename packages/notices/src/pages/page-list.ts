import { InputError } from '@mannerly/platform/errors';
import type { Element } from 'domhandler';
import { dateReader } from '../meaning/time-zones.ts';
import { type Document, type Entry, type Listing, withinLimit } from '../reading/entry.ts';
import type { ReadingRules } from '../rules.ts';
import { digest, steadyWords } from '../text/fingerprint.ts';
import { carriesFacts } from '../text/footers.ts';
import { paragraphsOf, squeeze, writtenText } from '../text/paragraphs.ts';
import { htmlOfText } from '../text/sanitise.ts';
import { boundedText } from './entry-text.ts';
import { findEntries, selectorOf } from './find-entries.ts';
import { nodesOfEntry, readListEntry } from './list-entry.ts';
import { NOTHING_TO_REPORT } from './page-words.ts';
import {
  type Nodes,
  type Page,
  contentOf,
  dropRestless,
  linesOf,
  markupOf,
  openPage,
  outermost,
  refuseStandIn,
} from './page.ts';

/** How the page looked when it was last read. It is what tells an empty list from a broken page. */
export interface Layout {
  /** Picks the entries. Null while the page has shown no list. */
  item: string | null;
  /** Picks the element that held them. */
  holder: string | null;
  /** Digests of the page's title and main heading. */
  names: string[];
  /** Digests of the lines that were not in any entry. */
  frame: string[];
  /** How many entries it had. */
  entries: number;
  closed: boolean;
}

export interface PageListing extends Listing {
  layout: Layout;
  /** An entry that is missing from this page has left the site's list. */
  complete: boolean;
  /** The page's text outside its entries. */
  leftOver: string;
  warning: string | null;
}

const MORE_PAGES = '[rel=next], .pagination a, .pager a, a.page-numbers';
const FRAME_LINES = 200;

function lineKey(line: string): string {
  return digest(steadyWords(line).replace(/\d+/g, '')).slice(0, 8);
}

function select(within: Nodes, selector: string | null | undefined): Element[] {
  return selector ? outermost(within.find(selector).toArray()) : [];
}

/** Last time's selector holds while it matches, since a list of one no longer looks like a list. */
function chooseSelector(content: Nodes, before: Layout | null): string | null {
  const known = select(content, before?.item);
  const fresh = findEntries(content);
  const found = new Set(select(content, fresh));

  return known.length === 0 || (found.size > known.length && known.every((element) => found.has(element)))
    ? fresh
    : before!.item;
}

function wholePageEntry(page: Page, content: Nodes, rules: ReadingRules): Entry {
  const heading = content.find(rules.title ?? 'h1, h2').first();
  const titleHtml = heading.length > 0 ? markupOf(page, heading) : htmlOfText(page.title);
  heading.remove();

  const html = boundedText(page, content.contents(), rules);

  return { guid: 'page', link: null, titleHtml, summaryHtml: html, html, publishedAt: null, updatedAt: null };
}

function isPlaceholder({ titleHtml, html }: Entry): boolean {
  return paragraphsOf(`${titleHtml}<br>${html}`).every(({ text }) => NOTHING_TO_REPORT.test(text));
}

function saysNothingToReport(lines: string[], before: Layout | null): boolean {
  const others = lines.filter((line) => !NOTHING_TO_REPORT.test(line));
  const unknown = others.filter((line) => !before?.frame.includes(lineKey(line))).map(steadyWords);

  return others.length < lines.length && !unknown.some((text) => carriesFacts({ text, current: text }));
}

/**
 * Splits a page into its entries, or reads it as one notice. Throws `InputError` when the page may not be
 * the list at all, since taking that for an empty list would end every notice.
 */
export function readPageList(
  document: Document,
  rules: ReadingRules = {},
  before: Layout | null = null,
): PageListing {
  const page = openPage(document);
  const { $, url, homes, closed } = page;
  if (before?.closed && !closed) throw new InputError('The page is cut short.');

  const dates = dateReader(rules.timeZone, url, $('html').attr('lang'));
  const names = [page.title, squeeze($('h1').first().text())].filter(Boolean).map(lineKey);
  const isSamePage = !before?.names.length || names.some((name) => before.names.includes(name));
  const hasMorePages = !rules.current && $(MORE_PAGES).length > 0;
  const isMarkedEmpty = select($.root(), rules.empty).length > 0;
  const chosen = select($.root(), rules.item).map((element) => ({
    holder: element.parent,
    nodes: nodesOfEntry(element),
  }));

  const content = contentOf(page);
  dropRestless(page, content, rules.remove);

  const lines = linesOf(page, content);
  const isQuiet =
    isMarkedEmpty || (saysNothingToReport(lines, before) && select(content, before?.item).length === 0);
  const item = rules.item ?? (isQuiet ? null : chooseSelector(content, before));
  const found = rules.item
    ? chosen
    : select(content, item).map((element) => ({ holder: element.parent, nodes: nodesOfEntry(element) }));
  const isKnownList = found.length > 0 && (item === before?.item || item === rules.item);

  if (!isKnownList) refuseStandIn(page, lines);
  if (!isKnownList && !isSamePage && before?.item)
    throw new InputError('It is not the page that was there before.');

  function listing(
    entries: Entry[],
    frame: string[],
    layout: Pick<Layout, 'item' | 'holder'>,
    warning: string | null = null,
  ) {
    const isRedesigned = before !== null && before.item !== layout.item;

    return {
      entries,
      homes,
      lacksTimeZone: dates.lacksTimeZone,
      layout: {
        ...layout,
        names,
        frame: frame.slice(0, FRAME_LINES).map(lineKey),
        entries: entries.length,
        closed,
      },
      complete: (isSamePage || isQuiet) && !hasMorePages && !isRedesigned,
      leftOver: steadyWords(frame.join('\n')),
      warning,
    };
  }

  if (found.length > 0) {
    const entries = withinLimit(found).map(({ nodes }) => readListEntry(page, nodes, rules, dates));
    const hasHeaderRow = (index: number) => $(found[index]!.nodes).is('tr:not(:has(td))');
    const holder = selectorOf(found[0]!.holder);
    for (const { nodes } of found) $(nodes).remove();

    const real = entries.filter((entry, index) => !isPlaceholder(entry) && !hasHeaderRow(index));
    const isBlank = entries.every(({ titleHtml, html }) => !writtenText(paragraphsOf(titleHtml + html)));
    if (isBlank) throw new InputError('Its entries hold no text.');

    return listing(real, linesOf(page, content), { item, holder });
  }

  const last = { item: before?.item ?? null, holder: before?.holder ?? null };
  const isBareFrame =
    last.holder !== null &&
    lines.length > 0 &&
    $(last.holder).length > 0 &&
    lines.every((line) => before?.frame.includes(lineKey(line)));
  if (isQuiet || isBareFrame) return listing([], lines, last);

  if (rules.item && !last.item) {
    return listing([], lines, last, `The item selector "${rules.item}" has matched nothing so far.`);
  }
  if (last.item && (rules.item || before!.entries > 0)) {
    throw new InputError(
      `"${last.item}" matches no entries any more, and the page does not say that there are none.`,
    );
  }

  const entry = wholePageEntry(page, content, rules);
  const hasText = paragraphsOf(entry.html).length > 0;
  if (!hasText && (before?.entries || lines.length === 0)) throw new InputError('The page holds no text.');

  return listing(hasText ? [entry] : [], [], { item: null, holder: null });
}
