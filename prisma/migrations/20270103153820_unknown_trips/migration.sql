-- AlterTable
ALTER TABLE "schedule_archives" ADD COLUMN     "accepted" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "trip_hours" ADD COLUMN     "unknown" INTEGER NOT NULL DEFAULT 0;

-- A line of which no trip was seen around that time had no coverage, so what became of its trips is unknown.
UPDATE "trip_hours" AS missed SET "unknown" = "unseen", "unseen" = 0
WHERE "unseen" > 0 AND NOT EXISTS (
  SELECT FROM "trip_hours"
  WHERE "source_id" = missed."source_id" AND "route_id" = missed."route_id" AND "seen" > 0
    AND "hour" BETWEEN missed."hour" - interval '2 hours' AND missed."hour" + interval '2 hours');
