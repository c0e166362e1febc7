CREATE TABLE stores (
  source_id text PRIMARY KEY REFERENCES sources ON DELETE CASCADE ON UPDATE CASCADE,
  discover_at timestamptz(3) NOT NULL,
  problem text,
  visits bigint NOT NULL DEFAULT 0,
  ms_per_page double precision,
  last_visit_at timestamptz(3),
  last_product_at timestamptz(3),
  gone_in_a_row integer NOT NULL DEFAULT 0,
  failures_in_a_row integer NOT NULL DEFAULT 0,
  unread_in_a_row integer NOT NULL DEFAULT 0,
  lastmod_hits double precision NOT NULL DEFAULT 0,
  lastmod_misses double precision NOT NULL DEFAULT 0
);

CREATE TABLE pages (
  id bigserial PRIMARY KEY,
  source_id text NOT NULL REFERENCES stores ON DELETE CASCADE ON UPDATE CASCADE,
  url text NOT NULL,
  rank smallint NOT NULL DEFAULT 0,
  due_at timestamptz(3),
  visited_at timestamptz(3),
  interval_s integer,
  outcome text,
  problem text,
  misses integer NOT NULL DEFAULT 0,
  changed_at timestamptz(3),
  sold_out_since timestamptz(3),
  gone_since timestamptz(3),
  lastmod timestamptz(3),
  lastmod_moved boolean NOT NULL DEFAULT false,
  etag text,
  last_modified text,
  body_hash text,
  fingerprint text
);
CREATE UNIQUE INDEX pages_source_id_url_key ON pages (source_id, url);
CREATE INDEX pages_source_id_rank_due_at_idx ON pages (source_id, rank, due_at);

CREATE TABLE redirects (
  source_id text NOT NULL REFERENCES stores ON DELETE CASCADE ON UPDATE CASCADE,
  url text NOT NULL,
  page_id bigint NOT NULL,
  PRIMARY KEY (source_id, url)
);
CREATE UNIQUE INDEX redirects_page_id_key ON redirects (page_id);

CREATE TABLE listings (
  feed_id integer NOT NULL REFERENCES feeds ON DELETE CASCADE ON UPDATE CASCADE,
  page_id bigint NOT NULL,
  PRIMARY KEY (feed_id, page_id)
);
CREATE INDEX listings_page_id_idx ON listings (page_id);

CREATE TABLE products (
  id bigserial PRIMARY KEY,
  merged_into bigint
);
CREATE INDEX products_merged_into_idx ON products (merged_into);

CREATE TABLE offers (
  id bigserial PRIMARY KEY,
  source_id text NOT NULL REFERENCES sources ON DELETE CASCADE ON UPDATE CASCADE,
  key text NOT NULL,
  page_id bigint,
  product_id bigint NOT NULL REFERENCES products ON DELETE RESTRICT ON UPDATE CASCADE,
  url text NOT NULL,
  name text,
  price numeric,
  list_price numeric,
  currency text,
  availability text NOT NULL,
  gtin text,
  sku text,
  mpn text,
  brand text,
  image text,
  category text,
  seller text,
  shipping numeric,
  condition text,
  price_source text,
  seen_at timestamptz(3) NOT NULL,
  withdrawn_at timestamptz(3),
  held jsonb,
  held_at timestamptz(3),
  match_reason text,
  pinned boolean NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX offers_source_id_key_key ON offers (source_id, key);
CREATE INDEX offers_page_id_idx ON offers (page_id);
CREATE INDEX offers_product_id_idx ON offers (product_id);

CREATE TABLE prices (
  offer_id bigint NOT NULL REFERENCES offers ON DELETE CASCADE ON UPDATE CASCADE,
  since timestamptz(3) NOT NULL,
  price numeric,
  list_price numeric,
  currency text,
  availability text NOT NULL,
  PRIMARY KEY (offer_id, since)
);

CREATE TABLE unmatched_offers (
  id bigserial PRIMARY KEY,
  offer_id bigint NOT NULL
);

CREATE TABLE match_keys (
  key integer NOT NULL,
  seller integer NOT NULL,
  offer_id bigint NOT NULL,
  PRIMARY KEY (key, seller, offer_id)
);

CREATE TABLE product_search (
  product_id bigint PRIMARY KEY,
  words tsvector NOT NULL,
  stores integer NOT NULL,
  title_length integer NOT NULL
);
-- Every search reads the index's whole list of pending entries, so the list is kept short.
CREATE INDEX product_search_words_idx ON product_search USING gin (words) WITH (gin_pending_list_limit = 512);
CREATE INDEX product_search_stores_product_id_idx ON product_search (stores, product_id);

-- In byte order, the words that begin alike are one range of the index.
CREATE TABLE search_words (
  word text COLLATE "C" PRIMARY KEY
);
