import type { ProductAnswer } from '@mannerly/products';
import { Bell, BellRing } from 'lucide-react';
import { type SyntheticEvent, useState } from 'react';
import { FollowProblem } from '../alerts/follow-button.tsx';
import { type Follow, follow, unfollow, useFollows } from '../alerts/follows.ts';
import { useAction } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';
import { parseTarget } from './target-price.ts';

function Watch({ watch, product, stop }: { watch: Follow; product: ProductAnswer; stop: () => void }) {
  const { t, format } = useLanguage();
  const { threshold, topic } = watch;
  const currency = topic.split(':')[2] ?? null;
  const best = product.best.find(
    (each) => each.currency === currency && each.availability !== 'out_of_stock',
  );

  return (
    <div className="row" role="status">
      <div className="grow">
        <p>{threshold ? t.shop.atMost(format.money(threshold, currency)) : t.shop.anyDrop}</p>
        {best && Number(best.price) <= Number(threshold) && (
          <p className="details">{t.shop.alreadyMet(format.money(best.price, currency))}</p>
        )}
      </div>
      <button type="button" className="quiet" onClick={stop}>
        {t.shop.stopWatching}
      </button>
    </div>
  );
}

/** The button only ever saves, so a second tap changes nothing. Stopping has a button of its own. */
export function WatchPrice({ product, currency }: { product: ProductAnswer; currency: string | undefined }) {
  const { t, format } = useLanguage();
  const { busy, error, run } = useAction();
  const [typed, setTyped] = useState<string>();
  const [isRefused, setRefused] = useState(false);

  const inCurrency = `${product.topic}:${currency}`;
  const watches = useFollows().filter(({ topic }) => `${topic}:`.startsWith(`${product.topic}:`));
  const edited = watches.filter(({ topic }) => topic === product.topic || topic === inCurrency);
  const saved = edited.find((watch) => watch.threshold)?.threshold;
  const text = typed ?? (saved ? format.number(Number(saved)) : '');
  const threshold = currency && text.trim() ? parseTarget(text, currency, format.locale) : undefined;
  const isSaved = edited.length > 0 && threshold !== null && Number(threshold ?? 0) === Number(saved ?? 0);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    setRefused(threshold === null);
    if (threshold === null || isSaved) return;

    const wish = threshold ? { topic: inCurrency, threshold, currency } : { topic: product.topic };
    run(async () => {
      await follow({ ...wish, href: `/products/${product.id}`, name: product.name });
      for (const { topic } of edited) if (topic !== wish.topic) await unfollow(topic);
    });
  }

  return (
    <form className="watch needs-script" onSubmit={submit}>
      <div className="row">
        {currency && (
          <label className="field grow">
            {t.shop.target} ({currency})
            <input
              inputMode="decimal"
              maxLength={30}
              placeholder={t.shop.anyDrop}
              aria-invalid={isRefused}
              value={text}
              onChange={(event) => setTyped(event.target.value)}
            />
          </label>
        )}
        <button aria-busy={busy} className={isSaved ? 'chosen' : undefined}>
          {isSaved ? <BellRing /> : <Bell />} {isSaved ? t.shop.watching : t.shop.watch}
        </button>
      </div>
      {isRefused && <Warning tone="bad">{t.shop.notAPrice(format.number(1299.95))}</Warning>}
      <FollowProblem error={error} />
      {watches.map((watch) => (
        <Watch
          key={watch.topic}
          watch={watch}
          product={product}
          stop={() => run(() => unfollow(watch.topic))}
        />
      ))}
    </form>
  );
}
