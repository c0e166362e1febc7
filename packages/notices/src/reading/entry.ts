import { InputError } from '@mannerly/platform/errors';
import { LIMITS } from '../limits.ts';

/** One item of a feed or a page list. Its markup is sanitised. */
export interface Entry {
  guid: string | null;
  link: string | null;
  titleHtml: string;
  summaryHtml: string;
  /** The fullest text that the list itself gives. */
  html: string;
  publishedAt: Date | null;
  updatedAt: Date | null;
}

export interface Listing {
  entries: Entry[];
  /** Links that lead to the site or to the list, and so tell no two entries apart. */
  homes: string[];
  /** Its dates name no zone, and nothing else says which is meant. */
  lacksTimeZone: boolean;
}

/** A downloaded or local file. */
export interface Document {
  bytes: Buffer;
  /** Its links are built on this, so it holds no key. */
  url: string | null;
  /** The address with all its parameters, by which the document may link to itself. */
  askedAs?: string;
  contentType?: string | null;
}

/** The addresses that lead to the document itself. The last may be shown. */
export function ownLinks({ askedAs, url }: Document): string[] {
  return [askedAs, url].filter((link) => typeof link === 'string');
}

export function withinLimit<T>(entries: T[]): T[] {
  if (entries.length > LIMITS.entries) {
    throw new InputError(`It lists ${entries.length} entries; the limit is ${LIMITS.entries}.`);
  }

  return entries;
}
