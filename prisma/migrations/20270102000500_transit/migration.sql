CREATE TABLE schedule_archives (
  source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE ON UPDATE CASCADE,
  hash TEXT NOT NULL,
  pieces INTEGER NOT NULL,
  imported_with JSONB,
  problem TEXT,
  attempts INTEGER NOT NULL DEFAULT 0,
  claimed_until TIMESTAMPTZ(3),
  PRIMARY KEY (source_id)
);

CREATE TABLE schedule_archive_pieces (
  source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE ON UPDATE CASCADE,
  hash TEXT NOT NULL,
  position INTEGER NOT NULL,
  bytes BYTEA NOT NULL,
  PRIMARY KEY (source_id, hash, position)
);

CREATE TABLE schedules (
  id SERIAL NOT NULL,
  source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE ON UPDATE CASCADE,
  ready BOOLEAN NOT NULL DEFAULT false,
  imported_at TIMESTAMPTZ(3) NOT NULL,
  starts_at TIMESTAMPTZ(3) NOT NULL,
  about JSONB NOT NULL,
  summary JSONB NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX schedules_source_id_idx ON schedules (source_id);

CREATE TABLE schedule_parts (
  schedule_id INTEGER NOT NULL REFERENCES schedules (id) ON DELETE CASCADE ON UPDATE CASCADE,
  position INTEGER NOT NULL,
  list TEXT NOT NULL,
  items BYTEA NOT NULL,
  PRIMARY KEY (schedule_id, position)
);

CREATE TABLE schedule_routes (
  schedule_id INTEGER NOT NULL REFERENCES schedules (id) ON DELETE CASCADE ON UPDATE CASCADE,
  route_id TEXT NOT NULL,
  name TEXT NOT NULL,
  long_name TEXT,
  mode TEXT,
  color TEXT,
  directions JSONB NOT NULL,
  PRIMARY KEY (schedule_id, route_id)
);

CREATE TABLE schedule_stops (
  schedule_id INTEGER NOT NULL REFERENCES schedules (id) ON DELETE CASCADE ON UPDATE CASCADE,
  stop_id TEXT NOT NULL,
  name TEXT NOT NULL,
  search_name TEXT NOT NULL,
  lat DOUBLE PRECISION,
  lon DOUBLE PRECISION,
  parent_id TEXT,
  route_ids TEXT[],
  PRIMARY KEY (schedule_id, stop_id)
);

CREATE TABLE realtime_states (
  feed_id INTEGER NOT NULL REFERENCES feeds (id) ON DELETE CASCADE ON UPDATE CASCADE,
  revision UUID NOT NULL,
  tracking BYTEA NOT NULL,
  vehicles BYTEA,
  live_at TIMESTAMPTZ(3) NOT NULL,
  PRIMARY KEY (feed_id)
);

CREATE TABLE arrivals (
  source_id TEXT NOT NULL,
  service_date DATE NOT NULL,
  trip_id TEXT NOT NULL,
  instance INTEGER NOT NULL,
  stop_sequence INTEGER NOT NULL,
  route_id TEXT,
  direction SMALLINT,
  stop_id TEXT NOT NULL,
  scheduled_at TIMESTAMPTZ(0),
  arrived_at TIMESTAMPTZ(0),
  departed_at TIMESTAMPTZ(0),
  observed_at TIMESTAMPTZ(0) NOT NULL,
  watched_since TIMESTAMPTZ(0) NOT NULL,
  basis TEXT NOT NULL,
  PRIMARY KEY (source_id, service_date, trip_id, instance, stop_sequence)
) PARTITION BY LIST (service_date);
CREATE INDEX arrivals_source_id_observed_at_idx ON arrivals (source_id, observed_at);

CREATE TABLE trip_outcomes (
  source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE ON UPDATE CASCADE,
  service_date DATE NOT NULL,
  trip_id TEXT NOT NULL,
  instance INTEGER NOT NULL,
  route_id TEXT NOT NULL,
  starts_at TIMESTAMPTZ(0) NOT NULL,
  outcome TEXT NOT NULL,
  PRIMARY KEY (source_id, service_date, trip_id, instance)
);
CREATE INDEX trip_outcomes_source_id_starts_at_idx ON trip_outcomes (source_id, starts_at);

CREATE TABLE summary_backlogs (
  source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE ON UPDATE CASCADE,
  changed_from TIMESTAMPTZ(0),
  working_from TIMESTAMPTZ(0),
  due_at TIMESTAMPTZ(3) NOT NULL,
  PRIMARY KEY (source_id)
);

CREATE TABLE punctuality_hours (
  source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE ON UPDATE CASCADE,
  stop_id TEXT NOT NULL,
  hour TIMESTAMPTZ(0) NOT NULL,
  route_id TEXT NOT NULL,
  arrivals INTEGER NOT NULL,
  timed INTEGER NOT NULL,
  early INTEGER NOT NULL,
  late INTEGER NOT NULL,
  delay_sum BIGINT NOT NULL,
  headways INTEGER NOT NULL,
  headway_sum BIGINT NOT NULL,
  headway_squares BIGINT NOT NULL,
  longest_headway INTEGER,
  PRIMARY KEY (source_id, stop_id, hour, route_id)
);

CREATE TABLE trip_hours (
  source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE ON UPDATE CASCADE,
  hour TIMESTAMPTZ(0) NOT NULL,
  route_id TEXT NOT NULL,
  seen INTEGER NOT NULL,
  cancelled INTEGER NOT NULL,
  unseen INTEGER NOT NULL,
  PRIMARY KEY (source_id, hour, route_id)
);

CREATE TABLE disruptions (
  id SERIAL NOT NULL,
  feed_id INTEGER NOT NULL,
  source_id TEXT NOT NULL REFERENCES sources (id) ON DELETE CASCADE ON UPDATE CASCADE,
  route_id TEXT NOT NULL,
  line TEXT NOT NULL,
  kind TEXT NOT NULL,
  facts JSONB NOT NULL,
  stop_ids TEXT[],
  status TEXT NOT NULL,
  started_at TIMESTAMPTZ(3) NOT NULL,
  ended_at TIMESTAMPTZ(3),
  PRIMARY KEY (id)
);
CREATE INDEX disruptions_status_source_id_idx ON disruptions (status, source_id);
CREATE INDEX disruptions_source_id_route_id_id_idx ON disruptions (source_id, route_id, id);

-- These hold bytes that are already compressed.
ALTER TABLE schedule_archive_pieces ALTER COLUMN bytes SET STORAGE EXTERNAL;
ALTER TABLE schedule_parts ALTER COLUMN items SET STORAGE EXTERNAL;
ALTER TABLE realtime_states ALTER COLUMN tracking SET STORAGE EXTERNAL, ALTER COLUMN vehicles SET STORAGE EXTERNAL;
