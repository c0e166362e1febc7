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

export function FollowLine({ line }: { line: Follow }) {
  const { t } = useLanguage();
  const { busy, error, run } = useAction();
  const isFollowed = useFollows().some((each) => each.topic === line.topic);

  return (
    <>
      <button
        className={isFollowed ? 'follow chosen' : 'follow'}
        aria-busy={busy}
        onClick={() => run(() => (isFollowed ? unfollow(line.topic) : follow(line)))}
      >
        {isFollowed ? <BellRing /> : <Bell />}
        <span>{isFollowed ? t.alerts.following : t.alerts.follow}</span>
        <span className="unseen">{t.lines.line(line.name)}</span>
      </button>
      <FollowProblem error={error} />
    </>
  );
}
