-- CreateTable
CREATE TABLE "merchant_links" (
    "hash" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "proved_at" TIMESTAMPTZ(3),
    "expires_at" TIMESTAMPTZ(3),

    CONSTRAINT "merchant_links_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "merchant_requests" (
    "id" SERIAL NOT NULL,
    "link_hash" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "url" TEXT,
    "state" TEXT NOT NULL DEFAULT 'open',
    "note" TEXT,
    "asked_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "merchant_requests_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "merchant_links_expires_at_idx" ON "merchant_links"("expires_at");

-- CreateIndex
CREATE UNIQUE INDEX "merchant_requests_link_hash_kind_key" ON "merchant_requests"("link_hash", "kind");

-- AddForeignKey
ALTER TABLE "merchant_requests" ADD CONSTRAINT "merchant_requests_link_hash_fkey" FOREIGN KEY ("link_hash") REFERENCES "merchant_links"("hash") ON DELETE CASCADE ON UPDATE CASCADE;
