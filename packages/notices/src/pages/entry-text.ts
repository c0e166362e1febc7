import { InputError } from '@mannerly/platform/errors';
import type { Document } from '../reading/entry.ts';
import type { TextRules } from '../rules.ts';
import { withoutMarkedFooter } from '../text/footers.ts';
import { paragraphsOf } from '../text/paragraphs.ts';
import { sanitise } from '../text/sanitise.ts';
import { type Nodes, type Page, dropRestless, linesOf, openPage, outermost, refuseStandIn } from './page.ts';

/** These mark places in the markup, to split it there. */
const START = '<!--mannerly:start-->';
const FOOTER = '<!--mannerly:footer-->';

/** The nodes' sanitised markup, within the bounds that the source's rules set. */
export function boundedText(page: Page, nodes: Nodes, { after, footer, remove }: TextRules): string {
  const { $, base } = page;
  const holder = $('<div></div>');

  for (const node of nodes) holder.append($(node).clone());
  dropRestless(page, holder.children());
  if (remove) holder.find(remove).remove();

  if (after) holder.find(after).first().after(START);
  if (footer) holder.find(footer).last().before(FOOTER);

  // A match of `footer` above the start goes with the rest of what is there.
  const text = (holder.html() ?? '').split(START).at(-1)!;
  const [body = '', below] = text.split(FOOTER).map((part) => sanitise(part, base));

  return below === undefined ? body : withoutMarkedFooter(body, below);
}

/** The text on an entry's own page. Throws `InputError` if it is not there. */
export function readEntryPage(document: Document, rules: TextRules): string {
  const page = openPage(document);
  const nodes = page.$(
    outermost(
      page.$.root()
        .find(rules.body ?? '')
        .toArray(),
    ),
  );

  if (nodes.length === 0) {
    refuseStandIn(page, linesOf(page, page.$.root()));
    throw new InputError(`The body selector "${rules.body}" matches nothing.`);
  }

  const html = boundedText(page, nodes, rules);
  refuseStandIn(
    { ...page, title: '' },
    paragraphsOf(html).map((paragraph) => paragraph.text),
  );

  return html;
}

/** Applies the same rules to text that a feed carries itself. */
export function boundedMarkup(html: string, url: string | null, rules: TextRules): string {
  if (!html || !(rules.after ?? rules.footer ?? rules.remove)) return html;

  const page = openPage({ bytes: Buffer.from(html), url, contentType: 'text/html; charset=utf-8' });

  return boundedText(page, page.$.root().contents(), rules);
}
