-- AlterTable
ALTER TABLE "unmatched_offers" ADD COLUMN     "taken_at" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "product_circles" (
    "product_id" BIGINT NOT NULL,
    "circle_id" BIGINT NOT NULL,

    CONSTRAINT "product_circles_pkey" PRIMARY KEY ("product_id")
);

-- CreateIndex
CREATE INDEX "product_circles_circle_id_idx" ON "product_circles"("circle_id");
