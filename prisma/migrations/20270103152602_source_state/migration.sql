-- AlterTable
ALTER TABLE "feeds" ADD COLUMN     "data_at" TIMESTAMPTZ(3),
ADD COLUMN     "named" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "admin_sessions" (
    "hash" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "admin_sessions_pkey" PRIMARY KEY ("hash")
);

-- Sitemaps were the only feeds that a bot found by itself.
UPDATE "feeds" SET "named" = "role" <> 'sitemap', "data_at" = "succeeded_at";

-- Excluded paths that were typed with their host, or several at once, were stored as one pattern that matched nothing.
UPDATE "hosts" SET "excluded" = ARRAY(
  SELECT DISTINCT CASE
    WHEN starts_with(bare, "host" || '/') THEN substr(bare, length("host") + 1)
    WHEN bare = "host" THEN '/'
    WHEN part ~ '^[/*]' THEN part
    ELSE '/' || part END
  FROM unnest("excluded") AS stored,
    regexp_split_to_table(stored, '\s*[,;](\s+|$|(?=[/*]))|\s+(?=[/*])') AS part,
    regexp_replace(part, '^(/|https?://)?(www\.)?', '') AS bare
  WHERE part <> '' ORDER BY 1)
WHERE "excluded" <> '{}';
