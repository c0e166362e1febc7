import { foldUrlText } from './url-words.ts';

export type SitemapRank = 0 | 1 | 2;

function anyOf(stems: string): RegExp {
  return new RegExp(stems.trim().split(/\s+/).join('|'));
}

/** The first row that matches decides: `product_cat` lists categories, and `posts-product` lists products. */
const RANKS: [RegExp, SitemapRank][] = [
  [
    anyOf(String.raw`
      categor kategor \bcats?\b collection koleksiyon kolekcj kollektion taxonom attribut \bpa\b filt(er|r)
      \btag(s|i)?\b etiket schlagwor brand manufactur \bmarka(lar)?\b \bmark(i|en?)\b producen hersteller
      review \byorum \bopini bewertung`),
    2,
  ],
  [anyOf(String.raw`produc?k?t urun \btowar artikel \bitems?\b \bgoods\b \bpdp\b \boffers?\b \bofert`), 0],
  [
    anyOf(String.raw`
      \bposts?\b \bposty\b blog news article author \busers?\b \bpages\b \bpage\b(?!\s\d) \bcms\b static landing
      \bcontent\b(?!\suploads) haber \byazi makale \bsayfalar\b \bsayfa\b(?!\s\d) icerik wpis artykul aktualnosc
      poradnik \bstrony\b beitra ratgeber magazin\b \bseiten\b`),
    2,
  ],
];

/** What a sitemap's address says it lists: 0 for products, 1 if it does not say, 2 for anything else. */
export function sitemapRank(url: URL | string): SitemapRank {
  const { pathname, search } = new URL(url);
  const words = foldUrlText(pathname + search)
    .replace(/sitemaps?|\d+/g, ' $& ')
    .replace(/[^a-z\d]+/g, ' ');

  return RANKS.find(([pattern]) => pattern.test(words))?.[1] ?? 1;
}
