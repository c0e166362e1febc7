import type { PunctualityReport, Trips } from '@mannerly/transit';
import { Chart, DAY, HOUR } from '../charts/chart.tsx';
import { useLanguage } from '../language/language.tsx';
import { Figures } from '../ui/text.tsx';

export const SHARES = [
  { field: 'onTimeShare', word: 'onTime', color: 'var(--onTime)' },
  { field: 'earlyShare', word: 'early', color: 'var(--early)' },
  { field: 'lateShare', word: 'late', color: 'var(--late)' },
] as const;

const HEADWAYS = [
  { field: 'meanHeadwaySeconds', word: 'meanHeadway', color: 'var(--series-1)' },
  { field: 'longestHeadwaySeconds', word: 'longestHeadway', color: 'var(--series-2)' },
] as const;

const SHORTFALLS = [
  { field: 'cancelled', word: 'cancelled' },
  { field: 'neverSeen', word: 'neverSeen' },
  { field: 'unknown', word: 'noCoverage' },
] as const;

/** The trips that an on-time share leaves out, as labels and values such as "6 of 7". */
export function useShortfalls(trips: Trips | null | undefined): [label: string, value: string][] {
  const { t, format } = useLanguage();
  if (!trips) return [];

  return SHORTFALLS.filter(({ field }) => trips[field] > 0).map(({ field, word }) => [
    t.lines[word],
    t.lines.outOf(format.number(trips[field]), format.number(trips.scheduled)),
  ]);
}

export function Report({ report }: { report: PunctualityReport }) {
  const { t, format } = useLanguage();
  const { total, hours } = report;
  const shortfalls = useShortfalls(total.trips);
  const shown = (value: number | null, show: (value: number) => string) =>
    value === null ? t.lines.unknown : show(value);
  const times = hours.map((each) => Date.parse(each.hour));
  const slotMs = Date.parse(report.until) - Date.parse(report.since) > 2 * DAY ? DAY : HOUR;
  const axis = { times, slotMs, from: Date.parse(report.until) - 6 * slotMs };

  const shares = SHARES.map(({ field, word, color }) => ({
    name: t.lines[word],
    color,
    values: hours.map((each) => each[field]),
  }));
  const headways = HEADWAYS.map(({ field, word, color }) => ({
    name: t.lines[word],
    color,
    values: hours.map((each) => each[field] && each[field] / 60),
  }));

  return (
    <>
      <Figures
        figures={[
          [t.lines.onTime, shown(total.onTimeShare, format.percent)],
          ...shortfalls,
          [t.lines.delay, shown(total.meanDelaySeconds, format.delay)],
          [t.lines.wait, shown(total.meanWaitSeconds, format.minutes)],
          [t.lines.arrivals, format.number(total.arrivals)],
        ]}
      />
      <div className="halves">
        <section className="card stack">
          <h2>{t.lines.punctuality}</h2>
          <Chart
            {...axis}
            label={t.lines.punctuality}
            kind="bars"
            top={1}
            series={shares}
            show={format.percent}
          />
          <p className="details">{t.lines.onTimeMeans}</p>
        </section>
        <section className="card stack">
          <h2>{t.lines.headway}</h2>
          <Chart
            {...axis}
            label={t.lines.headway}
            kind="lines"
            series={headways}
            show={(minutes) => format.minutes(minutes * 60)}
          />
        </section>
      </div>
    </>
  );
}
