import type { AnyNode, Element } from 'domhandler';
import type { DateReader } from '../meaning/time-zones.ts';
import type { Entry } from '../reading/entry.ts';
import type { ListRules, TextRules } from '../rules.ts';
import { linkKey, webLink } from '../text/links.ts';
import { paragraphsOf, squeeze } from '../text/paragraphs.ts';
import { htmlOfText } from '../text/sanitise.ts';
import { boundedText } from './entry-text.ts';
import { HEADING, TITLE_NAME } from './find-entries.ts';
import { READ_MORE } from './page-words.ts';
import { type Nodes, type Page, dropRestless, markupOf, namesOf } from './page.ts';

const DATE_NAME = /(^|[\s_-])(date|data|datum|tarih|published|timestamp)($|[\s_-])/i;
const LONGEST_DATE = 40;
const SHORTEST_LINKED_TITLE = 12;

/** An entry's nodes. One that is only a heading takes in what follows it, up to the next. */
export function nodesOfEntry(element: Element): AnyNode[] {
  const nodes: AnyNode[] = [element];
  const isNext = (node: AnyNode) => 'name' in node && HEADING.test(node.name) && node.name <= element.name;

  if (HEADING.test(element.name))
    for (let node = element.next; node && !isNext(node); node = node.next) nodes.push(node);

  return nodes;
}

function titleIn({ $ }: Page, entry: Nodes, selector: string | undefined) {
  const all = entry.find('*').filter((_, element) => $(element).text().trim() !== '');
  const words = entry.text().replace(/^[\s\d.:,/-]*/, '');
  const opensEntry = (element: Element) => words.startsWith($(element).text().trim());
  const isLinkedTitle = (element: Element) => {
    const text = squeeze($(element).text());

    return (
      element.name === 'a' &&
      text.length >= SHORTEST_LINKED_TITLE &&
      !READ_MORE.test(text) &&
      opensEntry(element)
    );
  };

  const choices = [
    () => entry.find(selector ?? ''),
    () => all.filter((_, { name }) => HEADING.test(name)),
    () => all.filter((_, element) => TITLE_NAME.test(namesOf(element))),
    () => all.filter((_, element) => isLinkedTitle(element)),
    () =>
      all
        .filter('td > b, td > strong')
        .filter((_, bold) => $(bold).text().trim() === $(bold).parent().text().trim()),
  ];

  return choices.map((choose) => choose().first()).find((choice) => choice.length > 0);
}

function dateIn({ $ }: Page, entry: Nodes, selector: string | undefined, dates: DateReader): Date | null {
  const marked = selector
    ? entry.find(selector)
    : entry.find('*').filter((_, element) => element.name === 'time' || DATE_NAME.test(namesOf(element)));
  const short = entry
    .find('td, span, small, p')
    .filter((_, element) => /^[\d\s.:,/-]+$/.test($(element).text()));

  for (const element of [...marked, ...(selector ? [] : short)]) {
    const text = element.attribs.datetime ?? squeeze($(element).text());
    const date = selector || text.length <= LONGEST_DATE ? dates.read(text) : null;
    if (date) return date;
  }

  return null;
}

/** Reads one entry of a list. The page itself is left as it is. */
export function readListEntry(
  page: Page,
  nodes: AnyNode[],
  rules: ListRules & TextRules,
  dates: DateReader,
): Entry {
  const { $, homes, base } = page;
  const entry = $('<div></div>');

  for (const node of nodes) entry.append($(node).clone());
  dropRestless(page, entry.children(), rules.remove);

  const title = titleIn(page, entry, rules.title);
  const readMore = entry.find('a[href]').filter((_, link) => READ_MORE.test(squeeze($(link).text())));
  const links = [
    title?.find('a[href]'),
    title?.closest('a[href]'),
    readMore,
    entry.children('a[href]'),
    entry.find('td > a[href]'),
  ];
  const link = links
    .map((candidate) => webLink(candidate?.attr('href'), base))
    .find((href) => href && !homes.map(linkKey).includes(linkKey(href.replace(/#.*/, ''))));

  const publishedAt = dateIn(page, entry, rules.date, dates);
  const titleHtml = title && markupOf(page, title);
  title?.remove();
  readMore.remove();

  // With `body` set, the other rules are about the entry's own page.
  const html = boundedText(page, entry.contents(), rules.body ? {} : rules);
  const opening = paragraphsOf(html).find(({ text }) => /\p{L}{3}/u.test(text));

  return {
    guid: null,
    link: link ?? null,
    titleHtml: titleHtml ?? htmlOfText(opening?.current ?? ''),
    summaryHtml: html,
    html,
    publishedAt,
    updatedAt: null,
  };
}
