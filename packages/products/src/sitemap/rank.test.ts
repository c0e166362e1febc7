import { expect, test } from '@jest/globals';
import { sitemapRank } from './rank.ts';

test.each([
  [
    0,
    `sitemap_products_1.xml?from=1 product-sitemap2.xml wp-sitemap-posts-product-1.xml productsitemap.xml.gz
     xmlsitemap.php?type=products&page=1 sitemap/ürünler.xml sitemap-produkty.xml sitemap_artikel.xml`,
  ],
  [1, 'sitemap.xml sitemap_index.xml sitemap-1-2.xml sitemap.xml?page=2 wp-content/uploads/sitemap.xml'],
  [
    2,
    `post-sitemap.xml page-sitemap.xml product_cat-sitemap.xml product_tag-sitemap.xml sitemap_collections_1.xml
     sitemap_pages_1.xml sitemap_blogs_1.xml urun-kategorileri.xml markalar.xml sitemap-producenci.xml
     sitemap-hersteller.xml beiträge.xml wp-sitemap-posts-post-1.xml pa_color-sitemap.xml`,
  ],
])('gives rank %i to sitemaps by what their address says they list', (rank, list) => {
  const names = list.split(/\s+/);

  expect(names.filter((name) => sitemapRank(`https://products.blog.example/${name}`) !== rank)).toEqual([]);
});
