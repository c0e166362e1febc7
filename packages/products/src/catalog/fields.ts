import { fold } from '@mannerly/text';

/** What a catalog can say about an offer. These are also the keys of a store's own mapping. */
export const FIELDS = [
  'id',
  'name',
  'url',
  'price',
  'salePrice',
  'salePeriod',
  'listPrice',
  'netPrice',
  'vatRate',
  'vatIncluded',
  'currency',
  'availability',
  'stock',
  'active',
  'deleted',
  'paused',
  'expires',
  'gtin',
  'sku',
  'mpn',
  'brand',
  'image',
  'category',
  'seller',
  'shipping',
  'shippingCountry',
  'freeShippingFrom',
  'freeShippingCountry',
  'subscription',
  'instalment',
  'instalments',
  'condition',
  'variant',
] as const;

export type Field = (typeof FIELDS)[number];

/** One row or item: the values at each path, in the order they came. */
export type Values = Map<string, string[]>;

/** `row` counts a table's rows, or an XML file's items, from 1. */
export type RawRecord = { row: number; values: Values } | { row: number; problem: string };

/** Names compare without case, accents, separators or namespace prefix: `g:image_link` is `Image Link`. */
export function plainName(name: string): string {
  return fold(name.replace(/^\s*[\w-]+:(?=\w)/, '')).replace(/[^\p{L}\p{N}]/gu, '');
}

/** A path such as `imgs/main/@url` or `attrs/a[EAN]`, with each of its names made plain. */
export function plainPath(path: string): string {
  return path.replace(/[^/@[\]]+/g, plainName).replace(/(?<=[^/])@/, '/@');
}

export const YES = /^(?:true|1|yes|evet|tak|ja|dahil)$/i;
export const NO = /^(?:false|0|no|hay[ıi]r|nie|nein|hari[cç]|pasif)$/i;
