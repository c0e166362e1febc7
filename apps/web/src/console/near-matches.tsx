import type { NearMatch } from '@mannerly/products';
import { Link } from 'wouter';
import { request, useAction, useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Picture } from '../shop/product-card.tsx';
import { Loaded } from '../ui/states.tsx';
import { OutsideLink } from '../ui/text.tsx';
import { Problem } from './forms.tsx';

function Side({ offer }: { offer: NearMatch['offer'] }) {
  const { format } = useLanguage();

  return (
    <div className="row">
      <Picture image={offer.image} />
      <div className="grow">
        <h3>
          <Link href={`/admin/products/${offer.productId}`}>{offer.name}</Link>
        </h3>
        <p className="details">
          <span>
            <OutsideLink href={offer.url}>{offer.store}</OutsideLink>
          </span>
          {offer.price && <span>{format.money(offer.price, offer.currency)}</span>}
        </p>
      </div>
    </div>
  );
}

/** Shows nothing while no match waits. */
export function NearMatches() {
  const { format } = useLanguage();
  const { error, run } = useAction();
  const answer = useApi<{ nearMatches: NearMatch[] }>('/near-matches?limit=5');

  function decide({ offer, other }: NearMatch, same: boolean) {
    const body = { offerId: offer.id, otherId: other.id, same };

    run(() => request('POST', '/near-matches', body).finally(() => void answer.mutate()));
  }

  return (
    <Loaded answer={answer}>
      {({ nearMatches }) =>
        nearMatches.length > 0 && (
          <section className="stack">
            <h2>Are these one product?</h2>
            <Problem error={error} />
            <ul className="card list">
              {nearMatches.map((match) => (
                <li key={match.offer.id} className="near-match">
                  <Side offer={match.offer} />
                  <Side offer={match.other} />
                  <div className="row">
                    <span className="details">{format.percent(match.chance)}</span>
                    <button onClick={() => decide(match, true)}>Same</button>
                    <button onClick={() => decide(match, false)}>Different</button>
                  </div>
                </li>
              ))}
            </ul>
          </section>
        )
      }
    </Loaded>
  );
}
