import type { HistoryAnswer, OfferHistory, PricePoint } from '@mannerly/products';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Loaded } from '../ui/states.tsx';
import { Badge } from '../ui/text.tsx';

const DAYS = 365;
const EXCLUDED = { contract: 'With a contract', outlier: 'Far from other stores', struck: 'Struck' };

export const historyPath = (productId: number) => `/products/${productId}/history?days=${DAYS}`;

interface Props {
  /** Sends a change to an offer's address, and loads the product again. */
  correct: (path: string, body: object) => void;
}

function PriceRow({ offer, point, correct }: Props & { offer: OfferHistory; point: PricePoint }) {
  const { t, format } = useLanguage();
  const { since, until, excluded } = point;
  const struck = excluded === 'struck';
  const price = format.money(point.price!, point.currency);

  return (
    <li className="row">
      <div className="grow">
        <b>{struck ? <s>{price}</s> : price}</b>
        <p className="details">
          <span>
            {format.moment(since)} to {format.moment(until)}
          </span>
          <span>{t.shop.availability[point.availability]}</span>
        </p>
      </div>
      {excluded && <Badge tone="warn">{EXCLUDED[excluded]}</Badge>}
      <button onClick={() => correct(`/offers/${offer.offerId}/prices`, { since, struck: !struck })}>
        {struck ? 'Restore' : 'Strike'} <span className="unseen">{price}</span>
      </button>
    </li>
  );
}

export function PriceCorrections({ productId, correct }: Props & { productId: number }) {
  return (
    <section className="stack">
      <h2>Strike a wrong price</h2>
      <p className="details">A struck price leaves the ranking, the chart, the 30-day low and exports.</p>
      <Loaded answer={useApi<HistoryAnswer>(historyPath(productId))}>
        {({ offers }) =>
          offers.map((offer) => (
            <details key={offer.offerId} className="card past-prices">
              <summary>Prices at {offer.store} in the last year</summary>
              <ul className="list">
                {offer.prices
                  .filter((point) => point.price)
                  .toReversed()
                  .map((point) => (
                    <PriceRow key={point.since} offer={offer} point={point} correct={correct} />
                  ))}
              </ul>
            </details>
          ))
        }
      </Loaded>
    </section>
  );
}
