import type { FollowableOperator } from '@mannerly/notices';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { FollowButton, useFollowName } from './follow-button.tsx';

/** Each operator, and each of its modes if it has several. */
export function WholeNetworks() {
  const { t } = useLanguage();
  const nameOf = useFollowName();
  const { data } = useApi<{ operators: FollowableOperator[] }>('/notices/operators');

  const follows = (data?.operators ?? []).flatMap(({ operator, topic, modes }) => [
    { topic, name: operator, operator, href: '/notices' },
    ...(modes.length > 1 ? modes : []).map((each) => ({
      topic: each.topic,
      name: each.mode,
      operator,
      href: '/notices',
    })),
  ]);
  if (follows.length === 0) return null;

  return (
    <section className="stack">
      <h2>{t.alerts.wholeNetworks}</h2>
      <ul className="card list">
        {follows.map((follow) => (
          <li key={follow.topic} className="row">
            <div className="grow">
              <h3>{nameOf(follow)}</h3>
              <p className="details">{follow.operator}</p>
            </div>
            <FollowButton of={follow} />
          </li>
        ))}
      </ul>
    </section>
  );
}
