ALTER TABLE realtime_states DROP COLUMN revision;
