-- CreateTable
CREATE TABLE "file_overrides" (
    "source_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "entry" JSONB NOT NULL,

    CONSTRAINT "file_overrides_pkey" PRIMARY KEY ("source_id")
);
