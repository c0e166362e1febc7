import { scaleLinear, scaleTime } from 'd3-scale';
import { type KeyboardEvent, type PointerEvent, useCallback, useState } from 'react';
import { useLanguage } from '../language/language.tsx';
import { Bars, Lines, type Series, sumAt } from './marks.tsx';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

interface Props {
  label: string;
  kind: 'bars' | 'lines' | 'steps';
  times: number[];
  series: Series[];
  /** The time that each value stands for, when it is a total or a mean. */
  slotMs?: number;
  /** The earliest time shown, if that is before the first value. */
  from?: number;
  /** The top of the scale, when that is fixed. */
  top?: number;
  show: (value: number) => string;
}

const HEIGHT = 230;
const MARGIN = { top: 10, right: 12, bottom: 26 };
/** Until it is measured, which it never is without a script. The drawing is then scaled to fit. */
const USUAL_WIDTH = 420;
const CHARACTER_WIDTH = 7;

function useWidth() {
  const [width, setWidth] = useState(USUAL_WIDTH);
  const ref = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);

    return () => observer.disconnect();
  }, []);

  return { ref, width };
}

function valueRange({ kind, series, times, top }: Props): [number, number] {
  const values =
    kind === 'bars'
      ? times.map((_, index) => sumAt(series, index))
      : series.flatMap((each) => each.values.filter((value) => value !== null));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (kind !== 'steps') return [0, top ?? Math.max(most, 4)];

  const room = (most - least) * 0.1 || most * 0.05;

  return [Math.max(0, least - room), most + room];
}

function Drawing(props: Props & { width: number }) {
  const { label, kind, times, series, slotMs = 0, show, width } = props;
  const { t, format } = useLanguage();
  const [pointed, setPointed] = useState<number | null>(null);
  const cursor = pointed !== null && pointed < times.length ? pointed : null;

  const y = scaleLinear(valueRange(props), [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(4);
  const levels = y.ticks(4);
  const left = 15 + CHARACTER_WIDTH * Math.max(...levels.map((level) => show(level).length));
  const [from, until] = [
    Math.min(props.from ?? Infinity, times[0]!) - slotMs / 2,
    times.at(-1)! + slotMs / 2,
  ];
  const x = scaleTime([from, until], [left, width - MARGIN.right]);
  // Every second day ends on the 31st and starts again on the 1st, too close for two labels.
  const ticks = x
    .ticks(Math.max(2, width / 130))
    .filter((time, index, all) => x(all[index + 1] ?? until) - x(time) > (all[index + 1] ? 50 : 12));
  const plot = { times, series, x, y };

  function point({ clientX, currentTarget }: PointerEvent) {
    const time = x.invert(clientX - currentTarget.getBoundingClientRect().left).getTime();

    setPointed(
      Math.max(
        0,
        times.findLastIndex((each) => each - slotMs / 2 <= time),
      ),
    );
  }

  function step(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) setPointed(Math.min(times.length - 1, Math.max(0, (cursor ?? times.length) + by)));
  }

  return (
    <>
      <svg
        width={width}
        height={HEIGHT}
        viewBox={`0 0 ${width} ${HEIGHT}`}
        role="img"
        aria-label={`${label}. ${t.state.chartKeys}`}
        tabIndex={0}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(null)}
        onKeyDown={step}
        onBlur={() => setPointed(null)}
      >
        {levels.map((level) => (
          <g key={level} transform={`translate(0 ${y(level)})`}>
            <line x1={left} x2={width} />
            <text x={left - 8} dy="0.32em" textAnchor="end">
              {show(level)}
            </text>
          </g>
        ))}
        {ticks.map((time) => (
          <text key={time.getTime()} x={x(time)} y={HEIGHT - 6} textAnchor="middle">
            {time.getHours() + time.getMinutes() === 0 ? format.day(time) : format.time(time)}
          </text>
        ))}
        {kind === 'bars' ? (
          <Bars {...plot} slotMs={slotMs} />
        ) : (
          <Lines {...plot} stepped={kind === 'steps'} />
        )}
        {cursor !== null && (
          <line
            className="cursor"
            transform={`translate(${x(times[cursor]!)})`}
            y1={MARGIN.top}
            y2={HEIGHT - MARGIN.bottom}
          />
        )}
      </svg>
      <figcaption className="legend" aria-live="polite">
        {cursor !== null && <b>{(slotMs === DAY ? format.day : format.moment)(times[cursor]!)}</b>}
        {series.map(({ name, color, values }) => (
          <span key={name}>
            <i style={{ background: color }} />
            {name} {cursor !== null && <b>{values[cursor] == null ? '–' : show(values[cursor])}</b>}
          </span>
        ))}
      </figcaption>
    </>
  );
}

/** Values over time. Pointing at it, or the arrow keys, put that time's values in the legend. */
export function Chart(props: Props) {
  const { t } = useLanguage();
  const { ref, width } = useWidth();
  const series = props.series.filter(({ values }) => values.some((value) => value !== null));

  if (series.length === 0) return <p className="no-data">{t.state.noData}</p>;

  return (
    <figure className="chart" ref={ref}>
      {width > 0 && <Drawing {...props} series={series} width={width} />}
    </figure>
  );
}
