import { InputError } from '@mannerly/platform/errors';
import { Parser } from 'htmlparser2';
import { SITEMAP_LIMITS, type SitemapFormat, type WrittenEntry } from './entry.ts';

const ROOTS = new Set(['urlset', 'sitemapindex', 'rss', 'feed', 'rdf']);

const ENTRY_KINDS = new Map<string, WrittenEntry['kind']>([
  ['url', 'page'],
  ['sitemap', 'sitemap'],
  ['item', 'page'],
  ['entry', 'page'],
]);

const FIELDS = new Map<string, 'location' | 'date'>([
  ['loc', 'location'],
  ['link', 'location'],
  ['lastmod', 'date'],
  ['pubdate', 'date'],
  ['updated', 'date'],
]);

/** Sitemaps, sitemap indexes, RSS and Atom. */
export function xmlSitemap(): SitemapFormat {
  const complete: WrittenEntry[] = [];
  let depth = 0;
  let root: { name: string; depth: number; closed: boolean } | null = null;
  let open: { entry: WrittenEntry; prefix: string; depth: number } | null = null;
  let field: 'location' | 'date' | undefined;
  let hasEnded = false;
  let sinceTag = 0;

  function openField(entry: WrittenEntry, name: string, { href, rel = 'alternate' }: Record<string, string>) {
    const wanted = FIELDS.get(name);
    if (!wanted || entry[wanted]) return;

    if (href === undefined) field = wanted;
    else if (root?.name === 'feed' && rel === 'alternate') entry[wanted] = href;
  }

  function onopentag(tag: string, attributes: Record<string, string>): void {
    sinceTag = 0;
    depth += 1;
    if (depth > SITEMAP_LIMITS.depth) {
      throw new InputError(`its elements are nested more than ${SITEMAP_LIMITS.depth} deep`);
    }

    const prefix = tag.slice(0, tag.indexOf(':') + 1);
    const name = tag.slice(prefix.length);

    if (open) {
      // An image's or a video's `loc` sits deeper, or under another prefix.
      if (depth === open.depth + 1 && prefix === open.prefix) openField(open.entry, name, attributes);
    } else if (ROOTS.has(name) && (!root || root.closed)) {
      root = { name, depth, closed: false };
    } else if (root) {
      const kind = ENTRY_KINDS.get(name);
      if (kind) open = { entry: { kind, location: '', date: '' }, prefix, depth };
    } else if (name === 'html' || name === 'head' || name === 'body') {
      throw new InputError('it is an HTML page, not a sitemap');
    }
  }

  function onclosetag(): void {
    // At the end the parser closes whatever is open, and half an address is no address.
    if (hasEnded) return;

    if (open?.depth === depth) {
      complete.push(open.entry);
      open = null;
    }
    if (root?.depth === depth) root.closed = true;

    field = undefined;
    depth -= 1;
  }

  function ontext(text: string): void {
    if (open && field) open.entry[field] += text;
  }

  const parser = new Parser({ onopentag, onclosetag, ontext }, { xmlMode: true, lowerCaseTags: true });

  return {
    write(text) {
      if (sinceTag > SITEMAP_LIMITS.elementLength) throw new InputError('it has an element of over 4 MB');

      sinceTag += text.length;
      parser.write(text);

      return complete.splice(0);
    },

    end() {
      hasEnded = true;
      parser.end();

      if (!root) throw new InputError('it is not a sitemap: it has no <urlset> or <sitemapindex>');
      if (!root.closed) throw new InputError(`it is cut short: </${root.name}> is missing`);

      return [];
    },
  };
}
