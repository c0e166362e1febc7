-- AlterTable
ALTER TABLE "realtime_states" ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "travel_histories" (
    "feed_id" INTEGER NOT NULL,
    "slot" SMALLINT NOT NULL,
    "legs" BYTEA NOT NULL,

    CONSTRAINT "travel_histories_pkey" PRIMARY KEY ("feed_id","slot")
);

-- AddForeignKey
ALTER TABLE "travel_histories" ADD CONSTRAINT "travel_histories_feed_id_fkey" FOREIGN KEY ("feed_id") REFERENCES "realtime_states"("feed_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Stored schedules lack the columns that are read from now on, such as blocks. This makes each kept archive due for import.
UPDATE "schedule_archives" SET "imported_with" = 'false'
WHERE "problem" IS NULL AND "source_id" IN (SELECT "id" FROM "sources" WHERE "config"->'schedule' IS NOT NULL);
