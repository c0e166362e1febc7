import { BellOff, Route, Send, Tag } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { useAction } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { Empty } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { FollowProblem } from './follow-button.tsx';
import { sendTest, unfollow, useFollows } from './follows.ts';

export function AlertsPage() {
  const { t, format } = useLanguage();
  const { busy, error, run } = useAction();
  const [tested, setTested] = useState(false);
  const follows = useFollows();
  const kinds = useSite().data?.kinds ?? [];

  return (
    <div className="column">
      <PageHead title={t.alerts.title} lead={t.alerts.lead} />
      <FollowProblem error={error} />
      {follows.length === 0 ? (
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
      ) : (
        <>
          <ul className="card list">
            {follows.map(({ topic, name, operator, href, threshold, currency = null }) => (
              <li key={topic} className="row">
                {operator ? <Route /> : <Tag />}
                <div className="grow">
                  <h3>
                    <Link href={href}>{operator ? t.lines.line(name) : name}</Link>
                  </h3>
                  <p className="details">
                    {operator ??
                      (threshold ? t.shop.atMost(format.money(threshold, currency)) : t.shop.anyDrop)}
                  </p>
                </div>
                <button onClick={() => run(() => unfollow(topic))}>
                  {t.alerts.remove} <span className="unseen">{name}</span>
                </button>
              </li>
            ))}
          </ul>
          <div className="row">
            <button aria-busy={busy} onClick={() => run(() => sendTest().then(() => setTested(true)))}>
              <Send /> {t.alerts.test}
            </button>
            <p className="details" role="status">
              {tested && t.alerts.tested}
            </p>
          </div>
        </>
      )}
    </div>
  );
}
