import type { Stop } from '@mannerly/transit';
import { LocateFixed } from 'lucide-react';
import { useState } from 'react';
import { request, useAction, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';
import { StopList, withoutPlatforms } from './stop-links.tsx';

const MOST_SHOWN = 10;
const METRES_PER_DEGREE = 111_195;

/** Every stop is fetched, since asking for those of an area would tell the server where the rider is. */
async function allStops(after?: string): Promise<Stop[]> {
  const { stops, next } = await request<{ stops: Stop[]; next: string | null }>(
    'GET',
    withQuery('/stops', { limit: 2000, after }),
  );

  return next ? [...stops, ...(await allStops(next))] : stops;
}

async function nearestStops() {
  const { coords } = await new Promise<GeolocationPosition>((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(resolve, reject, { maximumAge: 30_000, timeout: 20_000 }),
  );
  const squeeze = Math.cos((coords.latitude * Math.PI) / 180);

  return withoutPlatforms(await allStops())
    .flatMap(({ lat, lon, ...stop }) =>
      lat === null || lon === null
        ? []
        : {
            ...stop,
            metres: METRES_PER_DEGREE * Math.hypot(lat - coords.latitude, (lon - coords.longitude) * squeeze),
          },
    )
    .sort((a, b) => a.metres - b.metres)
    .slice(0, MOST_SHOWN);
}

export function NearMe() {
  const { t, format } = useLanguage();
  const { busy, error, run } = useAction();
  const [nearest, setNearest] = useState<Awaited<ReturnType<typeof nearestStops>>>();

  const distance = (metres: number) =>
    (metres < 1000 ? metres : metres / 1000).toLocaleString(format.locale, {
      style: 'unit',
      unit: metres < 1000 ? 'meter' : 'kilometer',
      maximumSignificantDigits: metres < 10 ? 1 : 2,
    });

  return (
    <>
      <div className="row needs-script">
        <button aria-busy={busy} onClick={() => run(() => nearestStops().then(setNearest))}>
          <LocateFixed /> {t.stops.nearMe}
        </button>
        <p className="details grow">{t.stops.private}</p>
      </div>
      {error && (
        <Warning tone="bad">
          {error instanceof GeolocationPositionError ? t.stops.noPosition : t.state.failedText}
        </Warning>
      )}
      {nearest && (
        <StopList
          title={t.stops.nearest}
          stops={nearest.map((stop) => ({ ...stop, note: distance(Math.round(stop.metres)) }))}
        />
      )}
    </>
  );
}
