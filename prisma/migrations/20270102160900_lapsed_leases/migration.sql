-- AlterTable
ALTER TABLE "lanes" ADD COLUMN     "lapsed_at" TIMESTAMPTZ(3);
