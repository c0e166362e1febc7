import type { ClicksAnswer } from '@mannerly/products';
import { MousePointerClick } from 'lucide-react';
import { Link } from 'wouter';
import { useApi, withQuery } from '../api/client.ts';
import { Chart, DAY } from '../charts/chart.tsx';
import { useLanguage } from '../language/language.tsx';
import { Choice, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { PageHead } from '../ui/text.tsx';
import { useNow } from '../ui/use-now.ts';

const PERIODS = [7, 30, 365];

function ClicksByDay({ counted, days }: { counted: ClicksAnswer['days']; days: number }) {
  const { format } = useLanguage();
  const today = Math.floor(useNow() / DAY) * DAY;
  const clicksOn = new Map(counted.map(({ day, clicks }) => [Date.parse(day), clicks]));
  const starts = Array.from({ length: days }, (_, at) => today - (days - 1 - at) * DAY);
  const values = starts.map((start) => clicksOn.get(start) ?? 0);

  return (
    <Chart
      label="Clicks by day, in UTC"
      kind="bars"
      // Noon in UTC is the same date in nearly every zone.
      times={starts.map((start) => start + DAY / 2)}
      slotMs={DAY}
      series={[{ name: 'Clicks', color: 'var(--series-1)', values }]}
      show={format.number}
    />
  );
}

export function ClicksPage() {
  const { t, format } = useLanguage();
  const [source] = useQueryValue('source');
  const [period, setPeriod] = useQueryValue('days');
  const days = PERIODS.find((each) => String(each) === period) ?? 30;
  const answer = useApi<ClicksAnswer>(withQuery('/clicks', { source, days }), 60);
  const count = {
    title: 'Clicks',
    numeric: true,
    cell: (row: { clicks: number }) => format.number(row.clicks),
  };
  const addressOf = (store: string) => withQuery('/admin/clicks', { source: store, days: period });

  return (
    <>
      <PageHead
        title={source ? `Clicks for ${source}` : 'Clicks'}
        lead="How often shoppers went on to a store. “mannerly export clicks” gives them by offer and day."
      >
        {source && (
          <Link className="button" href={addressOf('')}>
            All stores
          </Link>
        )}
        <Choice<number>
          label={t.state.period}
          options={PERIODS.map((each) => [each, t.state.days(each)])}
          value={days}
          onChange={(value) => setPeriod(String(value))}
        />
      </PageHead>
      <Loaded answer={answer}>
        {({ stores, offers, days: counted }) =>
          stores.length === 0 ? (
            <Empty icon={MousePointerClick} title="No clicks in this period" />
          ) : (
            <>
              <section className="card">
                <ClicksByDay counted={counted} days={days} />
              </section>
              <section className="card">
                <Table
                  narrow
                  rows={stores}
                  columns={[
                    { title: 'Store', cell: (row) => <Link href={addressOf(row.source)}>{row.store}</Link> },
                    count,
                  ]}
                />
              </section>
              <section className="card">
                <Table
                  narrow
                  rows={offers}
                  columns={[
                    {
                      title: 'Most clicked',
                      cell: (row) => <Link href={`/admin/products/${row.productId}`}>{row.name}</Link>,
                    },
                    { title: 'At', cell: (row) => row.source },
                    count,
                  ]}
                />
              </section>
            </>
          )
        }
      </Loaded>
    </>
  );
}
