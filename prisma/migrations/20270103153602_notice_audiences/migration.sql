-- DropIndex
DROP INDEX "notices_lines_idx";

-- AlterTable
ALTER TABLE "notice_sightings" ADD COLUMN     "absence" JSONB,
ADD COLUMN     "missing_since" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "notices" ADD COLUMN     "affects" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "audience" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "communication_periods" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "ended_at" TIMESTAMPTZ(3),
ADD COLUMN     "history" JSONB,
ADD COLUMN     "review_at" TIMESTAMPTZ(3),
ADD COLUMN     "shown_from" TIMESTAMPTZ(3),
ADD COLUMN     "starts_at" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "notices_review_at_idx" ON "notices"("review_at");

-- CreateIndex
CREATE INDEX "notices_audience_idx" ON "notices" USING GIN ("audience");

-- Until now a notice named its lines and its stops apart, and each of them counted on its own.
UPDATE "notices" SET
  "affects" = to_jsonb(
    ARRAY(SELECT jsonb_build_object('line', line) FROM unnest("lines") AS line) ||
    ARRAY(SELECT jsonb_build_object('stop', stop) FROM unnest("stops") AS stop)),
  "audience" = ARRAY(SELECT 'line:' || lower(line) FROM unnest("lines") AS line) ||
    ARRAY(SELECT 'stop:' || stop FROM unnest("stops") AS stop),
  "ended_at" = CASE WHEN "ended" THEN "updated_at" END;

CREATE FUNCTION with_affects(statement jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT statement || jsonb_build_object('communicationPeriods', '[]'::jsonb, 'affects', to_jsonb(
    ARRAY(SELECT jsonb_build_object('line', line) FROM jsonb_array_elements(statement->'lines') AS line) ||
    ARRAY(SELECT jsonb_build_object('stop', stop) FROM jsonb_array_elements(statement->'stops') AS stop)))
$$;
UPDATE "notice_sightings" SET "statement" = with_affects("statement");
UPDATE "notice_revisions" SET "statement" = with_affects("statement");
DROP FUNCTION with_affects;

-- The next good read of its feed works out whether a notice with periods is planned.
UPDATE "notices" SET "review_at" = "updated_at" WHERE NOT "ended" AND "periods" <> '[]';

-- A notice's audience now says which stops it concerns.
DELETE FROM "topic_links" WHERE starts_with("followed", 'stop:');
