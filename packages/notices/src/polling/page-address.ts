import { unescape } from 'node:querystring';
import { decodeText } from '@mannerly/net/text';
import { isAddressWord } from '@mannerly/polling';
import { fold } from '@mannerly/text';
import { Parser } from 'htmlparser2';
import type { Statement } from '../notice.ts';
import type { Document } from '../reading/entry.ts';

const WEB_ADDRESS = /https?:\/\/[^\s"<>]+/gi;

function visibleText({ bytes, contentType }: Document): string {
  const pieces: string[] = [];
  let isCode = false;

  new Parser({
    onopentagname: (name) => (isCode = name === 'script' || name === 'style'),
    onclosetag: () => (isCode = false),
    ontext: (text) => isCode || pieces.push(text),
  }).end(decodeText(bytes, contentType));

  return fold(pieces.join('').replace(WEB_ADDRESS, ' '));
}

function wordsIn(path: string): string[] {
  return fold(unescape(path)).match(/[\p{L}\d]+/gu) ?? [];
}

/**
 * The words of a notice page's path that may be a key, which can look like any word: those that are neither usual in
 * addresses nor shown on the page. The operator has said that the words of `link` are public.
 */
export function possibleKeys(document: Document & { url: string }, link = ''): string[] {
  const unusual = wordsIn(new URL(document.url).pathname).filter(
    (word) =>
      word.length > 2 && !/^\d{1,4}$/.test(word) && !isAddressWord(word) && !wordsIn(link).includes(word),
  );
  const shown = unusual.length > 0 ? visibleText(document) : '';

  return unusual.filter((word) => !shown.includes(word));
}

/** What may not be published of a page's address, and the address that riders get in its place. */
export interface KeptBack {
  words: string[];
  address: string;
}

/** A site may repeat its key in its own links. They can be followed as they are, but not published. */
export function withoutKeys(statement: Statement, keptBack: KeptBack | undefined): Statement {
  if (!keptBack) return statement;

  const { words, address } = keptBack;
  const holdsKey = (link: string) =>
    wordsIn(link.replace(/^\w+:\/\/[^/]*/, '')).some((word) => words.includes(word));
  const clean = (text: string) => text.replace(WEB_ADDRESS, (link) => (holdsKey(link) ? address : link));
  const { url, title, headline, summary, text, html } = statement;

  return {
    ...statement,
    url: url && clean(url),
    title: clean(title),
    headline: clean(headline),
    summary: summary && clean(summary),
    text: clean(text),
    html: clean(html),
  };
}
