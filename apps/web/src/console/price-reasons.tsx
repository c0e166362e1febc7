import type { Preview } from '@mannerly/bots';
import { useLanguage } from '../language/language.tsx';
import { Table } from '../ui/table.tsx';

type Prices = NonNullable<Preview['explanation']>['prices'];

/** The prices that the page reader weighed on a previewed page, likeliest first. */
export function PriceReasons({ prices }: { prices: Prices }) {
  const { format } = useLanguage();

  return (
    <details>
      <summary>{prices.some((each) => each.chosen) ? 'Why this price' : 'Why no price was chosen'}</summary>
      <Table
        rows={prices}
        columns={[
          {
            title: 'Price',
            cell: ({ price, currency }) => (price ? `${price} ${currency ?? ''}` : 'No price'),
          },
          { title: 'Found in', cell: ({ sources }) => sources.join(', ') },
          { title: 'Chance', numeric: true, cell: ({ chance }) => format.percent(chance) },
          {
            title: 'For and against',
            cell: ({ reasons }) =>
              reasons.map(({ text, weight }) => `${weight > 0 ? '+' : '−'} ${text}`).join('; '),
          },
        ]}
      />
    </details>
  );
}
