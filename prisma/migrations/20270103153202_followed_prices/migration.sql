-- CreateTable
CREATE TABLE "followed_prices" (
    "product_id" BIGINT NOT NULL,
    "prices" JSONB NOT NULL,
    "checked_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "followed_prices_pkey" PRIMARY KEY ("product_id")
);
