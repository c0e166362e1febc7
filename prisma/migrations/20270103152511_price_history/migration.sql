-- AlterTable
ALTER TABLE "offers" ADD COLUMN     "confidence" DOUBLE PRECISION,
ADD COLUMN     "hidden_at" TIMESTAMPTZ(3),
ADD COLUMN     "price_kind" TEXT NOT NULL DEFAULT 'outright';

-- AlterTable
ALTER TABLE "prices" ADD COLUMN     "confidence" DOUBLE PRECISION,
ADD COLUMN     "price_kind" TEXT NOT NULL DEFAULT 'outright',
ADD COLUMN     "struck_at" TIMESTAMPTZ(3),
ADD COLUMN     "until" TIMESTAMPTZ(3);


UPDATE offers SET confidence = 1 WHERE price_source = 'catalog' AND price IS NOT NULL;

UPDATE prices SET until = ends.until, confidence = ends.confidence
FROM (
  SELECT offer_id, since, lead(since) OVER (PARTITION BY offer_id ORDER BY since) AS until, offers.confidence
  FROM prices JOIN offers ON id = offer_id
) AS ends
WHERE (prices.offer_id, prices.since) = (ends.offer_id, ends.since);

-- Earlier gaps are known only from the events that are still kept.
DO $$
DECLARE
  gap record;
  price_row record;
BEGIN
  FOR gap IN
    -- An offer that came back without having been sold out had been withdrawn, since a time that is not known.
    SELECT (data ->> 'offerId')::bigint AS offer_id, NULL::timestamptz AS began, created_at AS ended
    FROM events WHERE type = 'back-in-stock' AND data ->> 'previousPrice' IS NOT NULL
    UNION ALL
    -- A shop could not be read for over three days. If the start of that has expired, it was before the oldest event.
    SELECT offers.id, began, ended FROM (
      SELECT data ->> 'source' AS source_id, action, created_at AS ended,
             lag(created_at, 1, (SELECT min(created_at) FROM events)) OVER (PARTITION BY subject ORDER BY serial) AS began
      FROM events WHERE type = 'source-health' AND subject = 'source-health:' || (data ->> 'source')
    ) AS outages JOIN offers USING (source_id)
    WHERE action = 'ended' AND ended - began > interval '3 days'
    ORDER BY ended
  LOOP
    SELECT prices.*, coalesce(until, seen_at) AS last_seen INTO price_row
    FROM prices JOIN offers ON id = offer_id
    WHERE offer_id = gap.offer_id AND since < gap.ended ORDER BY since DESC LIMIT 1;

    CONTINUE WHEN NOT FOUND OR price_row.last_seen < gap.ended;
    CONTINUE WHEN gap.began IS NULL AND price_row.availability IN ('out_of_stock', 'preorder');

    -- The price held after the gap too, unless the first visit after it found another.
    IF price_row.until IS NULL
       OR price_row.until > gap.ended + (CASE WHEN gap.began IS NULL THEN '0' ELSE '1 day' END)::interval THEN
      INSERT INTO prices (offer_id, since, until, price, list_price, currency, availability, confidence)
      VALUES (gap.offer_id, gap.ended, price_row.until, price_row.price, price_row.list_price, price_row.currency,
              price_row.availability, price_row.confidence);
    END IF;

    UPDATE prices SET until = greatest(since, gap.began) WHERE offer_id = gap.offer_id AND since = price_row.since;
  END LOOP;
END $$;
