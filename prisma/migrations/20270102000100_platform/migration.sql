CREATE TABLE sources (
  id text PRIMARY KEY,
  kind text NOT NULL,
  name text NOT NULL,
  host text NOT NULL,
  config jsonb NOT NULL,
  licence jsonb,
  restricted boolean NOT NULL DEFAULT false,
  origin text NOT NULL,
  paused_by text,
  blind_since timestamptz(3),
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX sources_host_idx ON sources (host);

CREATE TABLE feeds (
  id serial PRIMARY KEY,
  source_id text NOT NULL REFERENCES sources ON DELETE CASCADE ON UPDATE CASCADE,
  role text NOT NULL,
  url text NOT NULL,
  host text NOT NULL,
  kind text NOT NULL,
  rank integer NOT NULL DEFAULT 0,
  active boolean NOT NULL DEFAULT true,
  due_at timestamptz(3) NOT NULL,
  not_before timestamptz(3),
  etag text,
  last_modified text,
  body_hash text,
  probe jsonb NOT NULL DEFAULT '{}',
  state jsonb,
  polled_at timestamptz(3),
  succeeded_at timestamptz(3),
  changed_at timestamptz(3),
  outcome text,
  problem text,
  failures integer NOT NULL DEFAULT 0,
  blinding boolean NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX feeds_source_id_role_url_key ON feeds (source_id, role, url);
CREATE INDEX feeds_url_idx ON feeds (url);
CREATE INDEX feeds_host_kind_due_at_idx ON feeds (host, kind, due_at);

CREATE TABLE hosts (
  host text PRIMARY KEY,
  stopped boolean NOT NULL DEFAULT false,
  delay_ms integer NOT NULL DEFAULT 0,
  excluded text[] DEFAULT ARRAY[]::text[],
  gate_used_at timestamptz(3),
  gate_token uuid
);

CREATE TABLE lanes (
  host text NOT NULL,
  kind text NOT NULL,
  due_at timestamptz(3),
  woken boolean NOT NULL DEFAULT false,
  turns integer NOT NULL DEFAULT 0,
  lease_token uuid,
  lease_expires_at timestamptz(3),
  reserved_until timestamptz(3),
  closed_until timestamptz(3),
  closed_reason text,
  strikes integer NOT NULL DEFAULT 0,
  PRIMARY KEY (host, kind)
);
CREATE INDEX lanes_kind_due_at_idx ON lanes (kind, due_at);

CREATE TABLE robots_files (
  origin text PRIMARY KEY,
  status integer NOT NULL,
  text text NOT NULL,
  fetched_at timestamptz(3) NOT NULL
);

CREATE TABLE traffic (
  host text NOT NULL,
  hour timestamptz(3) NOT NULL,
  bot text NOT NULL,
  outcome text NOT NULL,
  requests integer NOT NULL,
  bytes bigint NOT NULL,
  peak integer NOT NULL,
  PRIMARY KEY (host, hour, bot, outcome)
);
CREATE INDEX traffic_hour_idx ON traffic (hour);

CREATE TABLE stored_values (
  key text PRIMARY KEY,
  value jsonb NOT NULL
);

CREATE TABLE single_reads (
  url text PRIMARY KEY,
  not_before timestamptz(3) NOT NULL
);
