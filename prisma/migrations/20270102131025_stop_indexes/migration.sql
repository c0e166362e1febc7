-- CreateIndex
CREATE INDEX "schedule_stops_search_name_idx" ON "schedule_stops"("search_name");

-- CreateIndex
CREATE INDEX "schedule_stops_lat_lon_idx" ON "schedule_stops"("lat", "lon");
