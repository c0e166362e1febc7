ALTER TABLE "events" ADD COLUMN "source_ids" TEXT[];
