import type { Availability, ComparedOffer, ProductAnswer } from '@mannerly/products';
import { Link } from 'wouter';
import { storePath } from '../addresses.ts';
import { useLanguage } from '../language/language.tsx';
import { Choice, useQueryValue } from '../ui/controls.tsx';
import { Badge, Licence, type Tone } from '../ui/text.tsx';
import { type OfferOrder, offerGroups } from './offer-groups.ts';
import { StoreLink } from './store-link.tsx';

const TONES: Record<Availability, Tone> = {
  in_stock: 'good',
  preorder: 'warn',
  out_of_stock: 'bad',
  unknown: 'plain',
};

/** Goes wherever a price is shown, so that used goods never pass for new. */
export function Condition({ of }: { of: { condition: string | null } }) {
  const mark = useLanguage().t.shop.condition[of.condition ?? 'new'];

  return mark && <Badge tone="warn">{mark}</Badge>;
}

export function Delivery({ offer: { shipping, total, currency } }: { offer: ComparedOffer }) {
  const { t, format } = useLanguage();
  if (total === null || shipping === null) return <span>{t.shop.unknownShipping}</span>;

  return Number(shipping) > 0 ? (
    <span>{t.shop.shipping(format.money(shipping, currency))}</span>
  ) : (
    <span className="done">{t.shop.freeShipping}</span>
  );
}

function OfferRow({ offer, isBest }: { offer: ComparedOffer; isBest: boolean }) {
  const { t, format } = useLanguage();
  const { price, listPrice, currency, total, unitPrice, seller, availability } = offer;

  return (
    <li className="offer">
      <div className="seller">
        <h3>
          <Link href={storePath(offer.source)}>{offer.store}</Link>
        </h3>
        {seller && seller !== offer.store && (
          <p className="details">
            <b>{t.shop.soldBy(seller)}</b>
          </p>
        )}
        <p className="details">{offer.name}</p>
        <p className="details fine">
          <span>{t.shop.checked(format.fromNow(offer.seenAt))}</span>
          <Licence licence={offer.licence} />
        </p>
      </div>
      <div className="stock row">
        {offer.stale ? (
          <Badge tone="warn">{t.shop.stale}</Badge>
        ) : (
          <Badge tone={TONES[availability]}>{t.shop.availability[availability]}</Badge>
        )}
        <Condition of={offer} />
        {offer.excluded && <Badge tone="warn">{t.shop.excluded[offer.excluded]}</Badge>}
      </div>
      <div className="cost">
        <p className="price">{price ? format.money(price, currency) : t.shop.noPrice}</p>
        {price && Number(listPrice) > Number(price) && (
          <s className="details">{format.money(listPrice!, currency)}</s>
        )}
        {unitPrice && (
          <p className="details">{`${format.money(unitPrice.price, currency)} / ${unitPrice.unit}`}</p>
        )}
        {price && (
          <p className="details">
            <Delivery offer={offer} />
          </p>
        )}
        {total && Number(total) > Number(price) && (
          <p className="details">
            <b>{t.shop.total(format.money(total, currency))}</b>
          </p>
        )}
      </div>
      <StoreLink offer={offer} isBest={isBest} />
    </li>
  );
}

export function Offers({ product, currency }: { product: ProductAnswer; currency: string | undefined }) {
  const { shop } = useLanguage().t;
  const [chosen, choose] = useQueryValue('order');
  const order = chosen === 'total' ? 'total' : 'price';
  const { fresh, used } = offerGroups(product.offers, currency, order);
  const bestId = product.best.find((each) => each.currency === currency)?.offerId;
  const orders = Object.entries(shop.orders) as [OfferOrder, string][];

  const list = (offers: ComparedOffer[]) =>
    offers.length > 0 && (
      <ul className="card list">
        {offers.map((offer) => (
          <OfferRow key={offer.id} offer={offer} isBest={offer.id === bestId} />
        ))}
      </ul>
    );

  return (
    <section className="stack">
      <header className="row spread">
        <h2>{fresh.length === 0 && used.length > 0 ? shop.usedOffers : shop.offers}</h2>
        {Math.max(fresh.length, used.length) > 1 && (
          <Choice label={shop.sort} name="order" options={orders} value={order} onChange={choose} />
        )}
      </header>
      {list(fresh)}
      {fresh.length > 0 && used.length > 0 && <h2>{shop.usedOffers}</h2>}
      {list(used)}
      {fresh.length + used.length === 0 && <p className="card">{shop.noOffers}</p>}
    </section>
  );
}
