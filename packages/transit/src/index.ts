export * from './files.ts';

export { type Tracking, followFeed } from './follow-feed.ts';
export { unpackTracking } from './storage/packed-tracking.ts';
export { packFollowed } from './storage/realtime-state.ts';
export type { TransitEntry } from './entry.ts';
export { type RealtimeHealth, transitKind } from './source-kind.ts';

export { type TransitBot, transitBot } from './polling/bot.ts';
export { arrivalDays, transitUpkeep } from './polling/upkeep.ts';
export { importSchedule } from './storage/schedules.ts';

export { type StoredArrival, storedArrival, streamArrivals } from './answers/arrivals.ts';
export { findDisruptions, findVehicles } from './answers/live.ts';
export { findLine, findLines, findShapes, findStops } from './answers/network.ts';
export { lineReport, stopReport } from './answers/punctuality.ts';
export { type Scope, scopeOf } from './answers/scope.ts';
export * as transitShapes from './answers/shapes.ts';
export type { Credit, Disruption, Line, LineDetail, LineShape } from './answers/shapes.ts';
export type { Punctuality, PunctualityReport, Stop, Trips, Vehicle } from './answers/shapes.ts';

export type { ComingCall, LiveTrip, Scores } from './prediction/service.ts';
export { type LiveService, liveServices } from './storage/live-service.ts';

export * as departureShapes from './answers/departure-shapes.ts';
export type { Board, Departure, LineVehicle, Realtime } from './answers/departure-shapes.ts';
export { findBoard, realtimeOf, vehiclesOfLine } from './answers/departures.ts';
export { PUBLISHED_FEEDS, feedPublisher } from './answers/feeds.ts';
export { REALTIME_AS_SCHEDULE } from './polling/schedule-poller.ts';
