import { type Site, type SiteOptions, startSite } from '../site/site.ts';
import { type City, type CityOptions, simulatedCity } from './city.ts';
import { type Fleet, simulatedFleet } from './fleet.ts';
import { realtimeFeed, warsawFeed, zipFiles } from './formats.ts';

export interface BusOperatorOptions extends Omit<SiteOptions, 'content'>, CityOptions {
  /** Seconds between publications of the realtime feeds. */
  publishEvery?: number;
  /** Seconds for which trip updates go on listing a finished trip. */
  history?: number;
}

/** Serves /gtfs.zip, /vehicles.pb, /updates.pb, /alerts.pb, and /vehicles.json in Warsaw's shape. */
export interface BusOperator extends Site {
  city: City;
  fleet: Fleet;
  /** Both may be changed while it runs. `alerts` holds feed entities. */
  feeds: { publishEvery: number; alerts: object[] };
}

export async function startBusOperator(options: BusOperatorOptions = {}): Promise<BusOperator> {
  const { now = () => new Date(), publishEvery = 20, history = 0 } = options;
  const city = simulatedCity(options);
  const fleet = simulatedFleet(city);
  const archive = zipFiles(city.files);
  const feeds = { publishEvery, alerts: [] as object[] };

  const entitiesAt: Record<string, (at: number) => object[]> = {
    '/vehicles.pb': (at) => fleet.vehicles(at),
    '/updates.pb': (at) => fleet.updates(at, history),
    '/alerts.pb': () => feeds.alerts,
  };

  function content({ pathname }: URL) {
    if (pathname === '/gtfs.zip') return { body: archive, type: 'application/zip', gzip: false as const };

    const at = Math.floor(now().getTime() / 1000 / feeds.publishEvery) * feeds.publishEvery;
    if (pathname === '/vehicles.json') return { body: warsawFeed(fleet.rows(at)), type: 'application/json' };

    const entities = entitiesAt[pathname]?.(at);

    return entities && { body: realtimeFeed(at, entities), type: 'application/x-protobuf' };
  }

  return { ...(await startSite({ ...options, content })), city, fleet, feeds };
}
