-- CreateTable
CREATE TABLE "held_changes" (
    "source_id" TEXT NOT NULL,
    "aspect" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "observation" JSONB NOT NULL,
    "held_since" TIMESTAMPTZ(3),
    "reads" INTEGER NOT NULL,
    "agreed_ms" DOUBLE PRECISION NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,
    "reversals" INTEGER NOT NULL,
    "refused" BOOLEAN NOT NULL,
    "told_at" TIMESTAMPTZ(3),

    CONSTRAINT "held_changes_pkey" PRIMARY KEY ("source_id","aspect")
);

-- AddForeignKey
ALTER TABLE "held_changes" ADD CONSTRAINT "held_changes_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;
