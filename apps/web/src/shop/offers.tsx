import type { Availability, ComparedOffer } from '@mannerly/products';
import { ArrowUpRight } from 'lucide-react';
import { useLanguage } from '../language/language.tsx';
import { Badge, Licence, OutsideLink, type Tone } from '../ui/text.tsx';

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

export function OfferRow({ offer, isBest }: { offer: ComparedOffer; isBest: boolean }) {
  const { t, format } = useLanguage();
  const { price, listPrice, currency, shipping, availability } = offer;

  return (
    <li className="offer">
      <div className="seller">
        <h3>
          {offer.store}
          {offer.seller && offer.seller !== offer.store && ` · ${offer.seller}`}
        </h3>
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
        {shipping && (
          <p className="details">
            {Number(shipping) > 0 ? t.shop.shipping(format.money(shipping, currency)) : t.shop.freeShipping}
          </p>
        )}
      </div>
      <OutsideLink className={isBest ? 'button primary' : 'button'} href={offer.url}>
        {t.shop.goTo} <span className="unseen">{offer.store}</span> <ArrowUpRight />
      </OutsideLink>
    </li>
  );
}
