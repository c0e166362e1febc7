-- AlterTable
ALTER TABLE "events" ADD COLUMN     "holds_until" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "schedule_stops" ADD COLUMN     "one_way" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "subscriptions" ADD COLUMN     "hours" JSONB;

-- A notice's audience now says which modes it is about.
UPDATE "notices" SET "audience" = "audience" || ARRAY(SELECT 'part|mode:' || mode FROM unnest("modes") AS mode)
WHERE "modes" <> '{}';

-- Planned works are looked at a day before they begin, for their reminder.
UPDATE "notices" SET "review_at" = least("review_at", "starts_at" - interval '24 hours')
WHERE "review_at" IS NOT NULL AND "starts_at" IS NOT NULL;
