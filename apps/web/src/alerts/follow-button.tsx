import type { Mode } from '@mannerly/notices';
import { Bell, BellRing } from 'lucide-react';
import { useAction } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';
import { type Follow, follow, unfollow, useFollows } from './follows.ts';
import { PushProblem } from './push.ts';

export function FollowProblem({ error }: { error: Error | undefined }) {
  const { problems } = useLanguage().t.alerts;

  return (
    error && <Warning tone="bad">{problems[error instanceof PushProblem ? error.reason : 'failed']}</Warning>
  );
}

/** What a follow is called, in the visitor's language. */
export function useFollowName(): (follow: Follow) => string {
  const { t } = useLanguage();

  return ({ topic, name }) => {
    const [kind] = topic.split(':');
    if (kind === 'line' || kind === 'direction') return t.lines.line(name);
    if (kind === 'mode') return t.notices.all[name as Mode];

    return kind === 'operator' ? t.alerts.everything : name;
  };
}

export function FollowButton({ of: wanted }: { of: Follow }) {
  const { t } = useLanguage();
  const { busy, error, run } = useAction();
  const nameOf = useFollowName();
  const isFollowed = useFollows().some((each) => each.topic === wanted.topic);

  return (
    <>
      <button
        className={isFollowed ? 'follow needs-script chosen' : 'follow needs-script'}
        aria-busy={busy}
        onClick={() => run(() => (isFollowed ? unfollow(wanted.topic) : follow(wanted)))}
      >
        {isFollowed ? <BellRing /> : <Bell />}
        <span>{isFollowed ? t.alerts.following : t.alerts.follow}</span>
        <span className="unseen">{nameOf(wanted)}</span>
      </button>
      <FollowProblem error={error} />
    </>
  );
}
