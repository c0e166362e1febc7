import { curveLinear, curveStepAfter, line } from 'd3-shape';

export interface Series {
  name: string;
  color: string;
  /** One for each of the chart's times. */
  values: (number | null)[];
}

export interface Plot {
  times: number[];
  series: Series[];
  x: (time: number) => number;
  y: (value: number) => number;
}

export function sumAt(series: Series[], index: number): number {
  return series.reduce((sum, { values }) => sum + (values[index] ?? 0), 0);
}

export function Bars({ times, series, x, y, slotMs }: Plot & { slotMs: number }) {
  const width = Math.min(44, Math.max(1, (x(slotMs) - x(0)) * 0.76));

  return series.map(({ name, color, values }, level) => (
    <g key={name} fill={color}>
      {values.map((value, index) => {
        if (!value) return null;

        const below = sumAt(series.slice(0, level), index);
        const top = y(below + value);

        return (
          <rect
            key={index}
            x={x(times[index]!) - width / 2}
            y={top}
            width={width}
            height={Math.max(1, y(below) - top)}
          />
        );
      })}
    </g>
  ));
}

export function Lines({ times, series, x, y, stepped }: Plot & { stepped: boolean }) {
  return series.map(({ name, color, values }) => {
    // A step holds until the next time, even if the series has no value from then on.
    const points = times.flatMap((time, index) => {
      const [value = null, before = null] = [values[index], values[index - 1]];

      return [...(stepped && value === null ? [{ time, value: before }] : []), { time, value }];
    });
    const path = line<(typeof points)[number]>(
      (point) => x(point.time),
      (point) => y(point.value!),
    )
      .defined((point) => point.value !== null)
      .curve(stepped ? curveStepAfter : curveLinear);

    return (
      <g key={name}>
        <path className="series" d={path(points) ?? ''} stroke={color} />
        {points.map(
          ({ time, value }, index) =>
            value !== null &&
            (!stepped || points[index + 1]?.value == null) && (
              <circle key={index} cx={x(time)} cy={y(value)} r={3} fill={color} />
            ),
        )}
      </g>
    );
  });
}
