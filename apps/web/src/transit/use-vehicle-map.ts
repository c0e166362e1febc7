import type { LineShape, Stop, Vehicle } from '@mannerly/transit';
import { useEffect, useRef, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { useApi, withQuery } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { stopPath } from './stop-links.tsx';
import { type VehicleMap, createVehicleMap } from './vehicle-map.ts';

/** With more in view, none is shown until the rider zooms in. */
const MOST_STOPS = 150;

export function useVehicleMap(
  source: string,
  shapes: LineShape[] | undefined,
  vehicles: Vehicle[] | undefined,
) {
  const { t, format } = useLanguage();
  const tileUrl = useSite().data?.tiles?.url;
  const element = useRef<HTMLDivElement>(null);
  const isFitted = useRef(false);
  const [map, setMap] = useState<VehicleMap>();

  const [bbox, setBbox] = useState<string>();
  const line = shapes?.length === 1 ? shapes[0]?.id : undefined;
  const { data: inView } = useApi<{ stops: Stop[]; next: string | null }>(
    bbox ? withQuery('/stops', { source, line, bbox, limit: MOST_STOPS }) : null,
    undefined,
    { keepPreviousData: true },
  );

  useEffect(() => {
    const created = createVehicleMap(element.current!, {
      tileUrl,
      onView: setBbox,
      onStop: (stop) => navigate(stopPath(stop.source, stop.id)),
      zoomInTitle: t.map.zoomIn,
      zoomOutTitle: t.map.zoomOut,
      describe: ({ line, headsign, delaySeconds, seenAt }) =>
        [
          [line && t.lines.line(line), headsign].filter(Boolean).join(' → '),
          `${delaySeconds === null ? t.map.delays.unknown : format.delay(delaySeconds)} · ${format.fromNow(seenAt)}`,
        ].join('\n'),
    });
    setMap(created);

    return created.remove;
  }, [tileUrl, t, format]);

  useEffect(() => {
    map?.showPaths(shapes ?? []);
    isFitted.current = false;
  }, [map, shapes]);

  useEffect(() => {
    map?.showVehicles(vehicles ?? []);
    isFitted.current ||= map?.fit() ?? false;
  }, [map, shapes, vehicles]);

  useEffect(() => map?.showStops(inView && !inView.next ? inView.stops : []), [map, inView, bbox]);

  return { element, map };
}
