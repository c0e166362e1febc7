ALTER TABLE "hosts" ADD COLUMN "gate_delay_ms" DOUBLE PRECISION NOT NULL DEFAULT 0;

CREATE INDEX "match_keys_offer_id_idx" ON "match_keys"("offer_id");
