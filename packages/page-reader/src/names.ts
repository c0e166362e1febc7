import { foldWords } from './offer/availability.ts';

function wordsOf(name: string): Set<string> {
  // Scripts written without spaces are compared by character.
  return new Set(foldWords(name.slice(0, 300)).match(/[\u3040-\u9fff]|[a-z\d\u00c0-\u1fff\uac00-\ud7af]+/g));
}

/** Makes a test of how far another name is this one, from 0 to 1. A shop's name tacked on costs little. */
export function likenessTo(name: string | null | undefined): (other: string | null | undefined) => number {
  const words = wordsOf(name ?? '');

  return (other) => {
    const others = wordsOf(other ?? '');
    let shared = 0;
    for (const word of others) if (words.has(word)) shared++;

    return shared && (shared / words.size + shared / others.size) / 2;
  };
}

/** A page's title without the shop's name, which is taken to be a short last part. */
export function withoutShopName(title: string): string {
  const [, name, last] = /^(.*) [|–—»·-] (.*)$/s.exec(title.slice(0, 300)) ?? [];

  return name && last && last.length <= name.length ? name : title;
}
