CREATE TABLE "notices" (
    "id" UUID NOT NULL,
    "source_id" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "url" TEXT,
    "title" TEXT NOT NULL,
    "headline" TEXT NOT NULL,
    "summary" TEXT,
    "text" TEXT NOT NULL,
    "html" TEXT NOT NULL,
    "lines" TEXT[],
    "stops" TEXT[],
    "modes" TEXT[],
    "periods" JSONB NOT NULL,
    "translations" JSONB NOT NULL,
    "ended" BOOLEAN NOT NULL,
    "published_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "notices_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "notice_revisions" (
    "notice_id" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "statement" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "notice_revisions_pkey" PRIMARY KEY ("notice_id", "revision")
);

CREATE TABLE "notice_sightings" (
    "id" UUID NOT NULL,
    "notice_id" UUID NOT NULL,
    "source_id" TEXT NOT NULL,
    "feed_id" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "listed" BOOLEAN NOT NULL,
    "identity" JSONB NOT NULL,
    "marks" TEXT[],
    "link" TEXT,
    "statement" JSONB NOT NULL,
    "page" JSONB,
    "changed_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "notice_sightings_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "notices_updated_at_id_idx" ON "notices"("updated_at", "id");
CREATE INDEX "notices_source_id_updated_at_idx" ON "notices"("source_id", "updated_at");
CREATE INDEX "notices_ended_expires_at_idx" ON "notices"("ended", "expires_at");
CREATE INDEX "notices_lines_idx" ON "notices" USING GIN ("lines");
CREATE INDEX "notices_stops_idx" ON "notices" USING GIN ("stops");
CREATE INDEX "notice_sightings_notice_id_idx" ON "notice_sightings"("notice_id");
CREATE INDEX "notice_sightings_source_id_listed_idx" ON "notice_sightings"("source_id", "listed");
CREATE INDEX "notice_sightings_link_idx" ON "notice_sightings"("link");
CREATE INDEX "notice_sightings_marks_idx" ON "notice_sightings" USING GIN ("marks");

ALTER TABLE "notices" ADD CONSTRAINT "notices_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "notice_revisions" ADD CONSTRAINT "notice_revisions_notice_id_fkey" FOREIGN KEY ("notice_id") REFERENCES "notices"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "notice_sightings" ADD CONSTRAINT "notice_sightings_notice_id_fkey" FOREIGN KEY ("notice_id") REFERENCES "notices"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "notice_sightings" ADD CONSTRAINT "notice_sightings_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;
