ALTER TABLE events
  ADD COLUMN previous_value numeric,
  ADD COLUMN silent boolean NOT NULL DEFAULT false;

-- Pushes were in English. A browser names its language at its next visit.
ALTER TABLE subscriptions ADD COLUMN language text NOT NULL DEFAULT 'en';
