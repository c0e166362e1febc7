import type { ProductAnswer } from '@mannerly/products';
import { productPath } from '../addresses.ts';
import { useApi } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { useCanonicalPath } from '../ui/canonical.ts';
import { Choice, useQueryValue } from '../ui/controls.tsx';
import { Loaded } from '../ui/states.tsx';
import { Licence, usePageFacts } from '../ui/text.tsx';
import { Condition, OfferRow } from './offers.tsx';
import { PriceHistory } from './price-history.tsx';
import { Picture } from './product-card.tsx';
import { productFacts } from './product-facts.ts';
import { WatchPrice } from './watch-price.tsx';

function Product({ product }: { product: ProductAnswer }) {
  const wording = useLanguage();
  const { t, format } = wording;
  const currencies = [...new Set([...product.best, ...product.lowest30Days].map((each) => each.currency))];
  const [chosen, setCurrency] = useQueryValue('currency');
  const usual = useSite().data?.currency;
  const currency = [chosen, usual, ...currencies].find((each): each is string =>
    currencies.includes(each ?? ''),
  );
  const best = product.best.find((each) => each.currency === currency);
  const low = product.lowest30Days.find((each) => each.currency === currency);
  const noPrice = product.offers.length > 0 ? t.shop.noPrice : t.shop.notSold;
  usePageFacts(productFacts(product, currency, wording));
  useCanonicalPath(productPath(product), `/products/${product.id}`);

  return (
    <>
      <section className="product">
        <Picture image={product.image} />
        <div className="stack">
          <header>
            <h1>{product.name}</h1>
            <p className="details">
              {product.brand && <span>{product.brand}</span>}
              <span>{t.shop.stores(product.storeCount)}</span>
              {product.gtin && (
                <span>
                  {t.shop.barcode} {product.gtin}
                </span>
              )}
            </p>
          </header>
          {currency && currencies.length > 1 && (
            <Choice
              label={t.nav.prices}
              options={currencies.map((each) => [each, each])}
              value={currency}
              onChange={setCurrency}
            />
          )}
          <dl className="figures prices">
            <div className="card best">
              <dt>{t.shop.best}</dt>
              <dd>{best ? format.money(best.price, best.currency) : noPrice}</dd>
              {best && (
                <dd className="details">
                  <span>{best.store}</span>
                  {best.availability !== 'in_stock' && <span>{t.shop.availability[best.availability]}</span>}
                  <Condition of={best} />
                </dd>
              )}
            </div>
            <div className="card">
              <dt>{t.shop.low}</dt>
              <dd>{low ? format.money(low.price, low.currency) : '–'}</dd>
              {low && (
                <dd className="details">
                  <span>{low.store}</span>
                  <Condition of={low} />
                  {/* An offer that is still listed is credited below. */}
                  {!product.offers.some(({ id }) => id === low.offerId) && <Licence licence={low.licence} />}
                </dd>
              )}
            </div>
          </dl>
          <WatchPrice key={currency} product={product} currency={currency} />
        </div>
      </section>

      <section className="stack">
        <h2>{t.shop.offers}</h2>
        <ul className="card list">
          {product.offers.map((offer) => (
            <OfferRow key={offer.id} offer={offer} isBest={offer.id === best?.offerId} />
          ))}
          {product.offers.length === 0 && <li>{t.shop.noOffers}</li>}
        </ul>
      </section>

      <PriceHistory product={product} currency={currency} />
    </>
  );
}

export function ProductPage({ id }: { id: string }) {
  const answer = useApi<ProductAnswer>(`/products/${encodeURIComponent(id)}`, 60);

  return <Loaded answer={answer}>{(product) => <Product product={product} />}</Loaded>;
}
