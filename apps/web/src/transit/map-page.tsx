import type { Credit, LineShape, Vehicle } from '@mannerly/transit';
import { MapPinOff } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo } from 'react';
import { useSearchParams } from 'wouter';
import { useApi, usePages, withQuery } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { DELAY_CLASSES, delayClass } from './delays.ts';
import { LineBadge } from './line-badge.tsx';
import { Credits, QuietSources } from './operators.tsx';
import { useVehicleMap } from './use-vehicle-map.ts';

const REFRESH_SECONDS = 5;
const MOST_LISTED = 8;

function LiveMap({ source, sources }: { source: Credit; sources: Credit[] }) {
  const { t, format } = useLanguage();
  const [line, setLine] = useQueryValue('line');
  const [, setParams] = useSearchParams();
  const tiles = useSite().data?.tiles;

  const network = usePages<{ shapes: LineShape[]; next: string | null }>(
    withQuery('/shapes', { source: source.id, limit: 1000 }),
  );
  const live = useApi<{ vehicles: Vehicle[] }>(
    withQuery('/vehicles', { source: source.id, line }),
    REFRESH_SECONDS,
  );
  const loadMore = useEffectEvent(() => network.more?.());
  useEffect(() => loadMore(), [network.data]);

  const lines = useMemo(() => network.data?.flatMap((page) => page.shapes), [network.data]);
  const shapes = useMemo(() => lines?.filter((shape) => !line || shape.name === line), [lines, line]);
  const { element, map } = useVehicleMap(source.id, shapes, live.data?.vehicles);
  const names = [...new Set([line, ...(lines ?? []).map((shape) => shape.name)])].filter(Boolean);

  return (
    <>
      <PageHead
        title={t.map.title}
        lead={[source.operator, live.data && t.map.vehicles(live.data.vehicles.length)]
          .filter(Boolean)
          .join(' · ')}
      >
        {sources.length > 1 && (
          <select
            aria-label={t.map.operator}
            value={source.id}
            onChange={(event) => setParams({ source: event.target.value })}
          >
            {sources.map(({ id, operator }) => (
              <option key={id} value={id}>
                {operator}
              </option>
            ))}
          </select>
        )}
        <select aria-label={t.lines.title} value={line} onChange={(event) => setLine(event.target.value)}>
          <option value="">{t.notices.allLines}</option>
          {names.toSorted(new Intl.Collator('en', { numeric: true }).compare).map((name) => (
            <option key={name} value={name}>
              {t.lines.line(name)}
            </option>
          ))}
        </select>
      </PageHead>
      <QuietSources among={[source]} />
      <div className="map-layout">
        <div className="stack">
          <div ref={element} id="map" role="region" aria-label={t.map.title} />
          <p className="legend">
            {DELAY_CLASSES.map((name) => (
              <span key={name}>
                <i style={{ background: `var(--${name})` }} />
                {t.map.delays[name]}
              </span>
            ))}
            {tiles?.attribution && <span>{tiles.attribution}</span>}
          </p>
        </div>
        <section className="card stack">
          <h2>{t.map.latest}</h2>
          <Loaded answer={live}>
            {({ vehicles }) => (
              <ul className="delayed">
                {vehicles.length === 0 && <li className="details">{t.map.none}</li>}
                {vehicles
                  .toSorted((a, b) => (b.delaySeconds ?? -1e9) - (a.delaySeconds ?? -1e9))
                  .slice(0, MOST_LISTED)
                  .map((vehicle) => (
                    <li key={vehicle.id}>
                      <button onClick={() => map?.find(vehicle)}>
                        <LineBadge name={vehicle.line ?? '?'} color={vehicle.color} />
                        <span className="grow">{vehicle.headsign}</span>
                        <i style={{ background: `var(--${delayClass(vehicle.delaySeconds)})` }} />
                        <b>{vehicle.delaySeconds === null ? '–' : format.delay(vehicle.delaySeconds)}</b>
                      </button>
                    </li>
                  ))}
              </ul>
            )}
          </Loaded>
        </section>
      </div>
      <Credits sources={[source]} />
    </>
  );
}

export function MapPage() {
  const { t } = useLanguage();
  const [chosen] = useQueryValue('source');

  return (
    <Loaded answer={useApi<{ sources: Credit[] }>('/lines?limit=1')}>
      {({ sources }) => {
        const source = sources.find(({ id }) => id === chosen) ?? sources[0];

        return source ? (
          <LiveMap key={source.id} source={source} sources={sources} />
        ) : (
          <Empty icon={MapPinOff} title={t.map.title} text={t.map.none} />
        );
      }}
    </Loaded>
  );
}
