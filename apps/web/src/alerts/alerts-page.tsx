import { BellOff, Route, Send, Tag } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { useAction } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { NeedsScript } from '../ui/needs-script.tsx';
import { Empty, Warning } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { useDevice } from './device.ts';
import { FollowProblem, useFollowName } from './follow-button.tsx';
import { sendTest, unfollow } from './follows.ts';
import { HoursForm } from './hours-form.tsx';
import { WholeNetworks } from './whole-networks.tsx';

export function AlertsPage() {
  const { t, format } = useLanguage();
  const { busy, error, run } = useAction();
  const [tested, setTested] = useState(false);
  const { follows, change } = useDevice();
  const nameOf = useFollowName();
  const kinds = useSite().data?.kinds ?? [];

  function act(action: () => Promise<unknown>) {
    run(() => {
      setTested(false);

      return action();
    });
  }

  return (
    <div className="column">
      <PageHead title={t.alerts.title} lead={t.alerts.lead} isUnlisted />
      {/* The server cannot know what this device follows. */}
      {import.meta.env.SSR && <NeedsScript />}
      <FollowProblem error={error} />
      {!import.meta.env.SSR && follows.length === 0 && change !== 'unconfirmed' && (
        <Empty icon={BellOff} title={t.alerts.none} text={t.alerts.noneText}>
          <div className="row">
            {kinds.includes('store') && (
              <Link className="button" href="/">
                <Tag /> {t.nav.prices}
              </Link>
            )}
            {kinds.includes('transit') && (
              <Link className="button" href="/lines">
                <Route /> {t.nav.lines}
              </Link>
            )}
          </div>
        </Empty>
      )}
      {follows.length > 0 && (
        <>
          <ul className="card list">
            {follows.map(({ topic, name, operator, href, threshold, currency = null, isGone }) => (
              <li key={topic} className="row">
                {operator ? <Route /> : <Tag />}
                <div className="grow">
                  <h3>
                    <Link href={href}>{nameOf({ topic, name, href })}</Link>
                  </h3>
                  <p className="details">
                    {operator ??
                      (threshold ? t.shop.atMost(format.money(threshold, currency)) : t.shop.anyDrop)}
                  </p>
                  {isGone && <Warning>{t.alerts.gone}</Warning>}
                </div>
                <button onClick={() => act(() => unfollow(topic))}>
                  {t.alerts.remove} <span className="unseen">{nameOf({ topic, name, href })}</span>
                </button>
              </li>
            ))}
          </ul>
          <div className="row">
            <button aria-busy={busy} onClick={() => act(() => sendTest().then(() => setTested(true)))}>
              <Send /> {t.alerts.test}
            </button>
            <p className="details" role="status">
              {tested && t.alerts.tested}
            </p>
          </div>
        </>
      )}
      {follows.some(({ operator }) => operator) && <HoursForm />}
      <WholeNetworks />
    </div>
  );
}
