-- AlterTable
ALTER TABLE "feeds" ADD COLUMN     "follow_up" JSONB;

-- CreateTable
CREATE TABLE "notice_visits" (
    "feed_id" INTEGER NOT NULL,
    "sighting_id" UUID NOT NULL,
    "visit" JSONB NOT NULL,

    CONSTRAINT "notice_visits_pkey" PRIMARY KEY ("feed_id","sighting_id")
);

-- AddForeignKey
ALTER TABLE "notice_visits" ADD CONSTRAINT "notice_visits_feed_id_fkey" FOREIGN KEY ("feed_id") REFERENCES "feeds"("id") ON DELETE CASCADE ON UPDATE CASCADE;
