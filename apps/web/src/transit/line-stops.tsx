import type { LineDetail, LineVehicle, PunctualityReport, Realtime } from '@mannerly/transit';
import { ArrowDown } from 'lucide-react';
import { Link } from 'wouter';
import { FollowButton } from '../alerts/follow-button.tsx';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { delayClass } from './delays.ts';
import { followOf } from './line-badge.tsx';
import { Scores } from './realtime-notes.tsx';
import { stopPath } from './stop-links.tsx';

const REFRESH_SECONDS = 10;

type Way = LineDetail['directions'][number];

interface Props {
  line: LineDetail;
  operator: string | undefined;
  /** Each stop's punctuality. */
  measured: PunctualityReport['parts'];
}

/** The place of the first listed stop that it will reach. A loop lists a stop twice, and the number to come tells which. */
function placeOf({ comingStopIds }: LineVehicle, { stops }: Way): number | undefined {
  const next = comingStopIds.find((id) => stops.some((stop) => stop.id === id));
  const misfit = (place: number) => Math.abs(stops.length - place - comingStopIds.length);

  return stops
    .flatMap(({ id }, place) => (id === next ? place : []))
    .sort((a, b) => misfit(a) - misfit(b))[0];
}

function Direction({
  line,
  operator,
  measured,
  way,
  vehicles,
}: Props & { way: Way; vehicles: LineVehicle[] }) {
  const { t, format } = useLanguage();
  const towards = way.headsign ?? way.stops.at(-1)?.name ?? '';
  const placed = vehicles.map((vehicle) => ({ ...vehicle, place: placeOf(vehicle, way) }));
  const shares = new Map(measured.map(({ id, onTimeShare }) => [id, onTimeShare]));

  return (
    <section className="card stack">
      <header className="row">
        <h2 className="grow">{t.stops.towards(towards)}</h2>
        {way.topic && (
          <FollowButton
            of={{ ...followOf(line, operator), topic: way.topic, name: `${line.name} → ${towards}` }}
          />
        )}
      </header>
      <ol className="route" aria-label={t.stops.towards(towards)}>
        {way.stops.map(({ id, name }, place) => (
          <li key={place}>
            {placed
              .filter((vehicle) => vehicle.place === place)
              .map(({ tripId, delaySeconds }, index) => (
                <p key={`${tripId} ${index}`} className="coming details">
                  <i
                    className={delayClass(delaySeconds)}
                    style={{ background: `var(--${delayClass(delaySeconds)})` }}
                  >
                    <ArrowDown />
                  </i>
                  {t.stops.vehicle} ·{' '}
                  {delaySeconds === null ? t.map.delays.unknown : format.delay(delaySeconds)}
                </p>
              ))}
            <p className="call">
              <Link href={stopPath(line.source, id)}>{name}</Link>
              {typeof shares.get(id) === 'number' && (
                <span className="details">
                  {t.lines.onTime} {format.percent(shares.get(id)!)}
                </span>
              )}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** A line's stops in order each way, with each vehicle before the stop that it will reach next. */
export function LineStops({ path, ...props }: Props & { path: string }) {
  const { data, error } = useApi<{ vehicles: LineVehicle[]; realtime: Realtime }>(
    `${path}/vehicles`,
    REFRESH_SECONDS,
  );
  // Where they were when the connection was lost is no longer true.
  const vehicles = error ? [] : (data?.vehicles ?? []);

  return (
    <>
      <div className="halves">
        {props.line.directions.map((way) => (
          <Direction
            key={way.direction}
            {...props}
            way={way}
            vehicles={vehicles.filter(({ direction }) => direction === way.direction)}
          />
        ))}
      </div>
      {data && <Scores realtime={data.realtime} />}
    </>
  );
}
