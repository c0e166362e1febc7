ALTER TABLE events
  ADD COLUMN previous_value numeric,
  ADD COLUMN silent boolean NOT NULL DEFAULT false;

-- Pushes were in English. A browser names its language at its next visit.
ALTER TABLE subscriptions ADD COLUMN language text NOT NULL DEFAULT 'en';

ALTER TABLE subscriptions ADD COLUMN active_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- A webhook with no secret went unsigned.
UPDATE subscriptions
SET address = address || jsonb_build_object(
  'generatedSecret', 'whsec_' || encode(sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())), 'base64'))
WHERE channel = 'webhook' AND address->>'secret' IS NULL;

CREATE TABLE recent_pushes (
  subscription_id uuid NOT NULL,
  source text NOT NULL,
  pushes jsonb NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  PRIMARY KEY (subscription_id, source)
);

CREATE TABLE receivers (
  name text PRIMARY KEY,
  next_send_at timestamptz(3),
  failures integer NOT NULL DEFAULT 0,
  problem text
);
