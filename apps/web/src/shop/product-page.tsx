import type { ProductAnswer } from '@mannerly/products';
import { Link } from 'wouter';
import { brandPath, productPath } from '../addresses.ts';
import { useApi, withQuery } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { useCanonicalPath } from '../ui/canonical.ts';
import { Choice, useQueryValue } from '../ui/controls.tsx';
import { Loaded } from '../ui/states.tsx';
import { Licence, usePageFacts } from '../ui/text.tsx';
import { Breadcrumbs, categoryCrumbs } from './breadcrumbs.tsx';
import { Condition, Delivery, Offers } from './offers.tsx';
import { type History, PriceHistory, useHistory } from './price-history.tsx';
import { Picture } from './product-card.tsx';
import { productFacts } from './product-facts.ts';
import { StoreLink } from './store-link.tsx';
import { WatchPrice } from './watch-price.tsx';

function Prices({ product, currency }: { product: ProductAnswer; currency: string | undefined }) {
  const { t, format } = useLanguage();
  const best = product.best.find((each) => each.currency === currency);
  const low = product.lowest30Days.find((each) => each.currency === currency);
  const bestOffer = product.offers.find(({ id }) => id === best?.offerId);
  const noPrice = product.offers.length > 0 ? t.shop.noPrice : t.shop.notSold;

  return (
    <div className="prices card">
      <div className="best row spread">
        <div>
          <p className="details">{t.shop.best}</p>
          <p className="price">{best ? format.money(best.price, best.currency) : noPrice}</p>
          {best && (
            <p className="details">
              <b>{best.store}</b>
              <span>{t.shop.availability[best.availability]}</span>
              {bestOffer && <Delivery offer={bestOffer} />}
              <Condition of={best} />
            </p>
          )}
        </div>
        {bestOffer && <StoreLink offer={bestOffer} isBest />}
      </div>
      {low && (
        <p className="details low">
          <span>
            {t.shop.low} <b>{format.money(low.price, low.currency)}</b>
          </span>
          <span>{low.store}</span>
          <Condition of={low} />
          {/* An offer that is still listed is credited below. */}
          {!product.offers.some(({ id }) => id === low.offerId) && <Licence licence={low.licence} />}
        </p>
      )}
    </div>
  );
}

function Product({ product, history }: { product: ProductAnswer; history: History }) {
  const wording = useLanguage();
  const { t } = wording;
  const priced = [...product.best, ...product.offers.filter(({ price }) => price), ...product.lowest30Days];
  const currencies = [...new Set(priced.flatMap((each) => each.currency ?? []))];
  const [chosen, choose] = useQueryValue('currency');
  const usual = useSite().data?.currency;
  const currency =
    currencies.find((each) => each === chosen) ??
    product.best.find((each) => each.currency === usual)?.currency ??
    currencies[0];
  const crumbs = [{ name: t.nav.prices, path: '/' }, ...categoryCrumbs(product.categories)];

  usePageFacts(productFacts(product, currency, crumbs, wording));
  useCanonicalPath(productPath(product), `/products/${product.id}`);

  return (
    <>
      <Breadcrumbs crumbs={crumbs} />
      <section className="product">
        <Picture image={product.image} isMain />
        <div className="stack">
          <header>
            <h1>{product.name}</h1>
            <p className="details">
              {product.brand && (
                <span>
                  <Link href={brandPath(product.brand)}>{product.brand}</Link>
                </span>
              )}
              <span>{t.shop.stores(product.storeCount)}</span>
              {product.gtin && <span>{`${t.shop.barcode} ${product.gtin}`}</span>}
            </p>
          </header>
          {currencies.length > 1 && (
            <Choice
              label={t.shop.filter.currency}
              name="currency"
              options={currencies.map((each) => [each, each])}
              value={currency!}
              onChange={choose}
            />
          )}
          <Prices product={product} currency={currency} />
          {product.variants.length > 0 && (
            <nav className="pills" aria-label={t.shop.variants}>
              <span className="details">{t.shop.variants}</span>
              {product.variants.map((variant) => (
                <Link
                  key={variant.id}
                  href={withQuery(productPath(variant), { currency: chosen })}
                  title={variant.name}
                >
                  {variant.label}
                </Link>
              ))}
            </nav>
          )}
          <WatchPrice key={currency} product={product} currency={currency} />
        </div>
      </section>
      <Offers product={product} currency={currency} />
      <PriceHistory history={history} product={product} currency={currency} />
    </>
  );
}

export function ProductPage({ id }: { id: string }) {
  const answer = useApi<ProductAnswer>(`/products/${encodeURIComponent(id)}`, 60);
  // Asked for here, so that it need not wait for the product.
  const history = useHistory(id);

  return <Loaded answer={answer}>{(product) => <Product product={product} history={history} />}</Loaded>;
}
