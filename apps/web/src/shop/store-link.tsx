import type { ComparedOffer } from '@mannerly/products';
import { ArrowUpRight } from 'lucide-react';
import { useLanguage } from '../language/language.tsx';
import { webAddress } from '../ui/text.tsx';

const MIDDLE_BUTTON = 1;

/** Goes straight to the store, which is told our origin. The click is counted on the side, with nothing about the visitor. */
export function StoreLink({ offer, isBest }: { offer: ComparedOffer; isBest: boolean }) {
  const { t } = useLanguage();
  const href = webAddress(offer.link);
  const count = () => void navigator.sendBeacon(`/api/v1/offers/${offer.id}/clicks`);

  return (
    href && (
      <a
        className={isBest ? 'button primary' : 'button'}
        href={href}
        target="_blank"
        rel="noopener nofollow"
        referrerPolicy="origin"
        onClick={count}
        onAuxClick={({ button }) => button === MIDDLE_BUTTON && count()}
      >
        {t.shop.goTo} <span className="unseen">{offer.store}</span> <ArrowUpRight />
      </a>
    )
  );
}
