import { unescape } from 'node:querystring';
import { decodeText } from '@mannerly/net/text';
import { isAddressWord } from '@mannerly/polling';
import { fold } from '@mannerly/text';
import { Parser } from 'htmlparser2';
import type { Document } from '../reading/entry.ts';

function visibleText({ bytes, contentType }: Document): string {
  const pieces: string[] = [];
  let isCode = false;

  new Parser({
    onopentagname: (name) => (isCode = name === 'script' || name === 'style'),
    onclosetag: () => (isCode = false),
    ontext: (text) => isCode || pieces.push(text),
  }).end(decodeText(bytes, contentType));

  return fold(pieces.join(''));
}

/**
 * The address of a notice page that may be published. A key in its path can look like any word, so the path is kept only
 * if each of its words is usual in addresses or is shown on the page. Otherwise riders get the site's home page.
 */
export function publicPageAddress(document: Document & { url: string }): string {
  const { origin, pathname } = new URL(document.url);
  const words = fold(unescape(pathname)).match(/[\p{L}\d]+/gu) ?? [];
  const unusual = words.filter((word) => word.length > 2 && !/^\d{1,4}$/.test(word) && !isAddressWord(word));
  const shown = unusual.length > 0 ? visibleText(document) : '';

  return unusual.every((word) => shown.includes(word)) ? document.url : `${origin}/`;
}
