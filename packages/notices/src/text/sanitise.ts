import { InputError } from '@mannerly/platform/errors';
import sanitizeHtml from 'sanitize-html';
import { LIMITS } from '../limits.ts';
import { webLink } from './links.ts';

const INLINE = ['a', 'b', 'strong', 'i', 'em', 'u', 's', 'sub', 'sup', 'small', 'mark', 'code'];

/** Each of these starts a new line of text. */
export const BLOCKS = new Set(
  'p div br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd blockquote pre table caption tr'.split(' '),
);

const RENAMED: Record<string, string> = {
  del: 's',
  strike: 's',
  ...Object.fromEntries(
    'section article header footer aside address figure figcaption details summary center main'
      .split(' ')
      .map((name) => [name, 'div']),
  ),
};

/** Stands for a struck-out block until the output is ready, since one tag cannot become two. */
const STRUCK_BLOCK = 'del';

function linkTarget(href: string | undefined, base: string | null): Record<string, string> {
  const target = href && /^(mailto|tel):/i.test(href) ? href : webLink(href, base);

  return target ? { href: target } : {};
}

function transform(name: string, given: Record<string, string>, base: string | null): sanitizeHtml.Tag {
  const tagName = Object.hasOwn(RENAMED, name) ? RENAMED[name]! : name;

  if (/line-through/i.test(`${given.style} ${given.class}`)) {
    return { tagName: BLOCKS.has(tagName) || tagName === 'td' ? STRUCK_BLOCK : 's', attribs: {} };
  }

  if (tagName === 'img')
    return { tagName, attribs: { src: webLink(given.src, base) ?? '', alt: given.alt?.trim() ?? '' } };

  return { tagName, attribs: tagName === 'a' ? linkTarget(given.href, base) : given };
}

/** Showing a picture would tell its host who reads the notice, so one with a caption becomes a link. */
function pictureLink(_: string, src = '', alt = ''): string {
  return src && alt ? `<a href="${src}">${alt}</a>` : alt;
}

/** Called as each tag opens and closes. Parsers slow down quadratically with depth, so this stops them early. */
export function depthGuard(): { open(this: void): void; close(this: void): void } {
  let depth = 0;

  return {
    open() {
      if (++depth > LIMITS.nesting) throw new InputError(`Its markup is nested over ${LIMITS.nesting} deep.`);
    },
    close() {
      depth--;
    },
  };
}

/** Markup that is safe to put in a page: text, structure and absolute links, with `<s>` for all that is struck out. */
export function sanitise(html: string, base: string | null): string {
  const { open, close } = depthGuard();

  return sanitizeHtml(html, {
    allowedTags: [...INLINE, ...BLOCKS, 'thead', 'tbody', 'td', 'th', 'img', STRUCK_BLOCK],
    allowedAttributes: {
      a: ['href'],
      img: ['src', 'alt'],
      td: ['colspan', 'rowspan'],
      th: ['colspan', 'rowspan'],
    },
    allowedSchemes: ['http', 'https', 'mailto', 'tel'],
    nonTextTags: ['script', 'style', 'textarea', 'option', 'noscript', 'iframe', 'svg', 'template', 'title'],
    transformTags: { '*': (name, given) => transform(name, given, base) },
    onOpenTag: open,
    onCloseTag: close,
  })
    .replaceAll(`<${STRUCK_BLOCK}>`, '<div><s>')
    .replaceAll(`</${STRUCK_BLOCK}>`, '</s></div>')
    .replace(/<img(?: src="([^"]*)")?(?: alt="([^"]*)")?[^>]*>/g, pictureLink)
    .trim();
}

/** Plain text as markup, with its line breaks. */
export function htmlOfText(text: string): string {
  return text
    .trim()
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/\r?\n/g, '<br />');
}
