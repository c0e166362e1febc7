-- The search index is written afresh from the offers.
TRUNCATE product_search, search_words;

DROP INDEX "product_search_stores_product_id_idx";

ALTER TABLE "product_search" DROP CONSTRAINT "product_search_pkey",
DROP COLUMN "title_length",
ADD COLUMN     "audience" TEXT NOT NULL,
ADD COLUMN     "brand" TEXT,
ADD COLUMN     "brand_key" TEXT,
ADD COLUMN     "categories" INTEGER[],
ADD COLUMN     "currencies" TEXT[],
ADD COLUMN     "currency" TEXT NOT NULL,
ADD COLUMN     "drop_share" DOUBLE PRECISION NOT NULL,
ADD COLUMN     "family" INTEGER,
ADD COLUMN     "in_stock" BOOLEAN NOT NULL,
ADD COLUMN     "is_new" BOOLEAN NOT NULL,
ADD COLUMN     "price" DOUBLE PRECISION,
ADD COLUMN     "rank" INTEGER NOT NULL,
ADD COLUMN     "recheck_at" TIMESTAMPTZ(3),
DROP COLUMN "stores",
ADD COLUMN     "stores" TEXT[],
ADD CONSTRAINT "product_search_pkey" PRIMARY KEY ("product_id", "audience", "currency");

CREATE TABLE "outdated_products" (
    "id" BIGSERIAL NOT NULL,
    "product_id" BIGINT NOT NULL,

    CONSTRAINT "outdated_products_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "categories" (
    "id" SERIAL NOT NULL,
    "path" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "name_words" TEXT NOT NULL,
    "parent_id" INTEGER,
    "merged_into" INTEGER,
    "product_count" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "categories_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "product_edits" (
    "product_id" BIGINT NOT NULL,
    "name" TEXT,
    "image" TEXT,
    "category_id" INTEGER,

    CONSTRAINT "product_edits_pkey" PRIMARY KEY ("product_id")
);

CREATE TABLE "offer_clicks" (
    "offer_id" BIGINT NOT NULL,
    "day" DATE NOT NULL,
    "clicks" INTEGER NOT NULL,

    CONSTRAINT "offer_clicks_pkey" PRIMARY KEY ("offer_id","day")
);

CREATE UNIQUE INDEX "categories_path_key" ON "categories"("path");

CREATE INDEX "categories_parent_id_idx" ON "categories"("parent_id");

CREATE INDEX "offer_clicks_day_idx" ON "offer_clicks"("day");

CREATE INDEX "product_search_rank_product_id_idx" ON "product_search"("rank", "product_id");

CREATE INDEX "product_search_currency_price_idx" ON "product_search"("currency", "price");

CREATE INDEX "product_search_drop_share_rank_product_id_idx" ON "product_search"("drop_share" DESC, "rank", "product_id");

CREATE INDEX "product_search_family_idx" ON "product_search"("family");

CREATE INDEX "product_search_recheck_at_idx" ON "product_search"("recheck_at");

INSERT INTO outdated_products (product_id) SELECT DISTINCT product_id FROM offers ORDER BY 1;

-- Whatever changes what an offer is listed, priced or filed by puts its product in line to be indexed.
-- An offer that is seen after three days may have been stale. The matcher indexes new and newly described offers.
CREATE FUNCTION outdate_product() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO outdated_products (product_id) VALUES (NEW.product_id);
  RETURN NULL;
END $$;

CREATE TRIGGER outdate_product AFTER UPDATE ON offers FOR EACH ROW
WHEN (
  (OLD.price, OLD.currency, OLD.availability, OLD.price_kind, OLD.withdrawn_at, OLD.category, OLD.sku, OLD.source_id)
  IS DISTINCT FROM
  (NEW.price, NEW.currency, NEW.availability, NEW.price_kind, NEW.withdrawn_at, NEW.category, NEW.sku, NEW.source_id)
  OR NEW.seen_at > OLD.seen_at + interval '72 hours'
)
EXECUTE FUNCTION outdate_product();
