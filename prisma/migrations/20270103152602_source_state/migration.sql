-- AlterTable
ALTER TABLE "feeds" ADD COLUMN     "data_at" TIMESTAMPTZ(3),
ADD COLUMN     "named" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "admin_sessions" (
    "hash" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "admin_sessions_pkey" PRIMARY KEY ("hash")
);

-- Sitemaps were the only feeds that a bot found by itself.
UPDATE "feeds" SET "named" = "role" <> 'sitemap', "data_at" = "succeeded_at";
