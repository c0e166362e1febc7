-- It raises an error, so that a single statement can check its lease and be undone without a transaction around it.
CREATE FUNCTION fence_lease(lane_host text, lane_kind text, token uuid, mark uuid) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE lanes SET last_commit = coalesce(mark, last_commit)
  WHERE host = lane_host AND kind = lane_kind AND lease_token = token;

  IF NOT FOUND THEN
    RAISE EXCEPTION 'Another worker took over %.', lane_host USING ERRCODE = 'ML001';
  END IF;
END $$;
