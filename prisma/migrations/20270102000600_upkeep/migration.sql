ALTER TABLE "hosts" ADD COLUMN "gate_delay_ms" DOUBLE PRECISION NOT NULL DEFAULT 0;

ALTER TABLE "lanes" ADD COLUMN "last_commit" UUID;

CREATE INDEX "match_keys_offer_id_idx" ON "match_keys"("offer_id");
