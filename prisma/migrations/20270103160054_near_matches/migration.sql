-- CreateTable
CREATE TABLE "near_matches" (
    "offer_id" BIGINT NOT NULL,
    "other_id" BIGINT NOT NULL,
    "chance" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "near_matches_pkey" PRIMARY KEY ("offer_id")
);

-- CreateIndex
CREATE INDEX "near_matches_chance_idx" ON "near_matches"("chance");

-- The matcher has improved, so every stored offer is matched again, a product's offers together.
INSERT INTO unmatched_offers (offer_id) SELECT id FROM offers ORDER BY product_id, id;
