import type { ProductAnswer, ProductSummary } from '@mannerly/products';
import { Combine, Split } from 'lucide-react';
import { useState } from 'react';
import { useSWRConfig } from 'swr';
import { Link, useLocation } from 'wouter';
import { request, useAction, useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Loaded } from '../ui/states.tsx';
import { Badge, OutsideLink, PageHead } from '../ui/text.tsx';
import { Problem } from './forms.tsx';
import { PriceCorrections, historyPath } from './price-corrections.tsx';
import { ProductEdit } from './product-edit.tsx';
import { ProductFinder } from './products-page.tsx';

export function RegroupPage({ id }: { id: string }) {
  const { t, format } = useLanguage();
  const [, navigate] = useLocation();
  const { busy, error, run } = useAction();
  const { mutate } = useSWRConfig();
  const [chosen, setChosen] = useState<number[]>([]);
  const path = `/products/${encodeURIComponent(id)}`;
  const answer = useApi<ProductAnswer>(path);

  function regroup(how: 'split' | 'merge', body: object) {
    run(async () =>
      navigate(`/admin/products/${(await request<ProductAnswer>('POST', `${path}/${how}`, body)).id}`),
    );
  }

  function correct(target: string, body: object) {
    run(async () => {
      await request('PATCH', target, body);
      await Promise.all([answer.mutate(), mutate(historyPath(answer.data!.id))]);
    });
  }

  function merge(product: ProductSummary, into: ProductSummary) {
    if (confirm(`Merge “${product.name}” into “${into.name}”?`)) regroup('merge', { into: into.id });
  }

  function toggle(offerId: number) {
    setChosen(chosen.includes(offerId) ? chosen.filter((each) => each !== offerId) : [...chosen, offerId]);
  }

  return (
    <Loaded answer={answer}>
      {(product) => (
        <>
          <PageHead
            title={product.name}
            lead={`${t.shop.stores(product.storeCount)}. What you decide here holds: matching will not undo it.`}
          >
            <Link className="button" href={`/products/${product.id}`}>
              Public page
            </Link>
          </PageHead>
          <Problem error={error} />
          <section className="stack">
            <header className="row spread">
              <h2>Hide offers, or split off those that are another product</h2>
              <button
                aria-busy={busy}
                disabled={
                  chosen.length === 0 || chosen.length === product.offers.length + product.hiddenOffers.length
                }
                onClick={() => regroup('split', { offerIds: chosen })}
              >
                <Split /> Split off
              </button>
            </header>
            <ul className="card list">
              {[...product.offers, ...product.hiddenOffers].map((offer) => (
                <li key={offer.id} className="row">
                  <input
                    type="checkbox"
                    id={`offer-${offer.id}`}
                    checked={chosen.includes(offer.id)}
                    onChange={() => toggle(offer.id)}
                  />
                  <div className="grow">
                    <h3>
                      <label htmlFor={`offer-${offer.id}`}>
                        {offer.store}: {offer.name}
                      </label>
                    </h3>
                    <p className="details">
                      {offer.gtin && <span>{offer.gtin}</span>}
                      {offer.matchReason && <span>Matched: {offer.matchReason}</span>}
                      <span>
                        <OutsideLink href={offer.url}>Store’s page</OutsideLink>
                      </span>
                    </p>
                  </div>
                  <b>{offer.price && format.money(offer.price, offer.currency)}</b>
                  {offer.excluded && <Badge tone="warn">{t.shop.excluded[offer.excluded]}</Badge>}
                  {offer.hidden && <Badge tone="bad">Hidden</Badge>}
                  <button onClick={() => correct(`/offers/${offer.id}`, { hidden: !offer.hidden })}>
                    {offer.hidden ? 'Show' : 'Hide'} <span className="unseen">{offer.store}</span>
                  </button>
                </li>
              ))}
            </ul>
          </section>
          <ProductEdit product={product} save={(edit) => correct(`/products/${product.id}`, edit)} />
          <PriceCorrections productId={product.id} correct={correct} />
          <section className="stack">
            <h2>Merge it into another product</h2>
            <ProductFinder
              limit={6}
              except={product.id}
              action={(other) => (
                <button onClick={() => merge(product, other)}>
                  <Combine /> Merge <span className="unseen">into {other.name}</span>
                </button>
              )}
            />
          </section>
        </>
      )}
    </Loaded>
  );
}
