import type { HistoryAnswer, ProductAnswer } from '@mannerly/products';
import { useApi } from '../api/client.ts';
import { Chart, DAY } from '../charts/chart.tsx';
import { useLanguage } from '../language/language.tsx';
import { Choice, useQueryValue } from '../ui/controls.tsx';
import { Loaded } from '../ui/states.tsx';
import { useNow } from '../ui/use-now.ts';
import { pricesByStore } from './history-series.ts';

/** As many as there are colours that can be told apart. The cheapest stores get them. */
const MOST_STORES = 6;

export function useHistory(productId: string) {
  const [chosen, choose] = useQueryValue('days');
  const days = ['90', '365'].includes(chosen) ? Number(chosen) : 30;
  const answer = useApi<HistoryAnswer>(`/products/${encodeURIComponent(productId)}/history?days=${days}`);

  return { answer, days, choose };
}

export type History = ReturnType<typeof useHistory>;

interface Props {
  product: ProductAnswer;
  history: History;
  currency: string | undefined;
}

export function PriceHistory({ product, history: { answer, days, choose }, currency }: Props) {
  const { t, format } = useLanguage();
  const now = useNow();

  const current = new Set(product.offers.flatMap(({ id, stale, price }) => (price && !stale ? id : [])));
  const periods = [
    [30, t.state.days(30)],
    [90, t.state.days(90)],
    [365, t.state.year],
  ] as const;
  const priceNow = ({ values }: { values: (number | null)[] }) => values.at(-1) ?? Number.MAX_VALUE;

  return (
    <section className="card stack">
      <header className="row spread">
        <h2>{t.shop.history}</h2>
        <Choice<number>
          label={t.state.period}
          name="days"
          options={periods}
          value={days}
          onChange={(value) => choose(String(value))}
        />
      </header>
      <Loaded answer={answer}>
        {({ offers }) => {
          // A product that has long been off sale has a currency only in its history.
          const shown = currency ?? offers[0]?.prices[0]?.currency ?? null;
          const { times, stores } = pricesByStore(
            offers,
            { from: now - days * DAY, now },
            shown,
            current,
            t.shop.condition,
          );
          const series = stores
            .toSorted((a, b) => priceNow(a) - priceNow(b))
            .slice(0, MOST_STORES)
            .map((store, index) => ({ ...store, color: `var(--series-${index + 1})` }));

          return (
            <Chart
              label={t.shop.history}
              kind="steps"
              times={times}
              from={now - DAY}
              series={series}
              show={(price) => format.money(price, shown, { short: true })}
            />
          );
        }}
      </Loaded>
    </section>
  );
}
