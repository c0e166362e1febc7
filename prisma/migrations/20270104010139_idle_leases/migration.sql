-- AlterTable
ALTER TABLE "lanes" ADD COLUMN     "idle_token" UUID;
