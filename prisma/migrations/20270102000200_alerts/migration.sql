CREATE TABLE events (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  serial bigserial NOT NULL,
  position bigint,
  type text NOT NULL,
  action text NOT NULL,
  subject text NOT NULL,
  topics text[],
  value numeric,
  data jsonb NOT NULL,
  push jsonb NOT NULL,
  restricted boolean NOT NULL,
  created_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  rank integer,
  reached uuid
);
CREATE UNIQUE INDEX events_position_key ON events (position);
CREATE INDEX events_rank_position_idx ON events (rank, position);
CREATE INDEX events_subject_position_idx ON events (subject, position);
CREATE INDEX events_created_at_idx ON events (created_at);

CREATE TABLE subscriptions (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  channel text NOT NULL,
  address jsonb NOT NULL,
  destination text NOT NULL,
  receiver text NOT NULL,
  origin text NOT NULL,
  types text[],
  token_hash text,
  paused_until timestamptz(3),
  off_reason text,
  failing_since timestamptz(3),
  tested_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
);
CREATE UNIQUE INDEX subscriptions_destination_key ON subscriptions (destination);
CREATE INDEX subscriptions_origin_idx ON subscriptions (origin);

CREATE TABLE subscription_topics (
  topic text NOT NULL,
  subscription_id uuid NOT NULL REFERENCES subscriptions ON DELETE CASCADE ON UPDATE CASCADE,
  threshold numeric,
  PRIMARY KEY (topic, subscription_id)
);
CREATE INDEX subscription_topics_subscription_id_idx ON subscription_topics (subscription_id);

CREATE TABLE topic_links (
  owner text NOT NULL,
  followed text NOT NULL,
  also_gets text NOT NULL,
  PRIMARY KEY (owner, followed, also_gets)
);
CREATE INDEX topic_links_also_gets_idx ON topic_links (also_gets);

CREATE TABLE deliveries (
  position bigint NOT NULL REFERENCES events (position) ON DELETE CASCADE ON UPDATE CASCADE,
  subscription_id uuid NOT NULL REFERENCES subscriptions ON DELETE CASCADE ON UPDATE CASCADE,
  subject text NOT NULL,
  receiver text NOT NULL,
  rank integer NOT NULL,
  due_at timestamptz(3),
  attempts integer NOT NULL DEFAULT 0,
  problem text,
  lease_token uuid,
  lease_expires_at timestamptz(3),
  PRIMARY KEY (position, subscription_id)
);
CREATE INDEX deliveries_subscription_id_subject_idx ON deliveries (subscription_id, subject);
CREATE INDEX deliveries_receiver_rank_due_at_idx ON deliveries (receiver, rank, due_at);

CREATE TABLE delivery_counts (
  channel text NOT NULL,
  outcome text NOT NULL,
  total bigint NOT NULL,
  PRIMARY KEY (channel, outcome)
);
