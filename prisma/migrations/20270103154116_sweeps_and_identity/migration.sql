-- AlterTable
ALTER TABLE "listings" ADD COLUMN     "dropped" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "offers" ADD COLUMN     "address" TEXT,
ADD COLUMN     "code" TEXT;

-- AlterTable
ALTER TABLE "pages" ADD COLUMN     "asked_in_full_at" TIMESTAMPTZ(3),
ADD COLUMN     "read_with" TEXT;

-- AlterTable
ALTER TABLE "stores" ADD COLUMN     "habits" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "tallies" JSONB NOT NULL DEFAULT '{}';

-- A store that was in an outage stays in it.
UPDATE stores SET tallies = jsonb_build_object('gone', jsonb_build_object(
  'state', 'held', 'since', floor(extract(epoch FROM last_visit_at) * 1000), 'doubtful', gone_in_a_row,
  'ordinary', 0, 'reverted', 0, 'pageIds', '[]'::jsonb))
WHERE gone_in_a_row >= 5;

ALTER TABLE "stores" DROP COLUMN "gone_in_a_row";

UPDATE offers
SET address = regexp_replace(url, '^https?://(www[.])?|#.*', '', 'g'),
    code = substring(url FROM '^https?://(?:www[.])?([^/]*)') || ' ' || coalesce(gtin, sku, name)
WHERE page_id IS NOT NULL;

-- CreateIndex
CREATE INDEX "offers_address_idx" ON "offers" USING HASH ("address");

-- CreateIndex
CREATE INDEX "offers_code_idx" ON "offers" USING HASH ("code");
