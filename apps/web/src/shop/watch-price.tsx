import type { ProductAnswer } from '@mannerly/products';
import { Bell, BellRing } from 'lucide-react';
import { type SyntheticEvent, useState } from 'react';
import { FollowProblem } from '../alerts/follow-button.tsx';
import { follow, unfollow, useFollows } from '../alerts/follows.ts';
import { useAction } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';

export function WatchPrice({ product, currency }: { product: ProductAnswer; currency: string | undefined }) {
  const { t, format } = useLanguage();
  const { busy, error, run } = useAction();
  const [target, setTarget] = useState('');
  const href = `/products/${product.id}`;
  const watch = useFollows().find((each) => each.href === href);

  function submit(event: SyntheticEvent) {
    event.preventDefault();

    const wish = target
      ? { topic: `${product.topic}:${currency}`, threshold: Number(target).toFixed(2), currency }
      : { topic: product.topic };
    run(() => (watch ? unfollow(watch.topic) : follow({ ...wish, href, name: product.name })));
  }

  return (
    <form className="watch" onSubmit={submit}>
      <div className="row">
        {watch && (
          <p className="grow">
            {watch.threshold
              ? t.shop.atMost(format.money(watch.threshold, watch.currency ?? null))
              : t.shop.anyDrop}
          </p>
        )}
        {!watch && currency && (
          <label className="field grow">
            {t.shop.target} ({currency})
            <input
              type="number"
              inputMode="decimal"
              min="0.01"
              max="1e12"
              step="0.01"
              placeholder={t.shop.anyDrop}
              value={target}
              onChange={(event) => setTarget(event.target.value)}
            />
          </label>
        )}
        <button aria-busy={busy} className={watch ? 'chosen' : undefined}>
          {watch ? <BellRing /> : <Bell />} {watch ? t.shop.watching : t.shop.watch}
        </button>
      </div>
      <FollowProblem error={error} />
    </form>
  );
}
