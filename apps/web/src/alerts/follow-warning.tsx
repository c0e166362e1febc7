import { useEffect, useSyncExternalStore } from 'react';
import { useAction } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';
import { useDevice } from './device.ts';
import { FollowProblem } from './follow-button.tsx';
import { renewIfLost, restoreAlerts } from './follows.ts';
import { isAllowed } from './push.ts';

/** Permission is changed in the browser's settings or in its prompt, and the page then gets the focus back. */
function onReturn(changed: () => void) {
  const events = ['focus', 'visibilitychange', 'storage'];
  for (const name of events) addEventListener(name, changed);

  return () => events.forEach((name) => removeEventListener(name, changed));
}

/** Keeps the subscription in step with this browser, and says on every page when alerts may not be what they seem. */
export function FollowWarning() {
  const { t, language } = useLanguage();
  const { busy, error, run } = useAction();
  const { follows, change } = useDevice();
  const allowed = useSyncExternalStore(onReturn, isAllowed, () => false);
  const isBlocked = follows.length > 0 && !allowed;

  useEffect(() => {
    const renew = () => void renewIfLost().catch(console.warn);
    renew();
    addEventListener('online', renew);

    return () => removeEventListener('online', renew);
  }, [language, allowed]);

  if (!isBlocked && change !== 'unconfirmed') return null;

  return (
    <div className="follow-warning">
      <Warning>
        {isBlocked ? t.alerts.blocked : t.alerts.unconfirmed}{' '}
        <button aria-busy={busy} onClick={() => run(restoreAlerts)}>
          {isBlocked ? t.alerts.allow : t.state.retry}
        </button>
      </Warning>
      <FollowProblem error={error} />
    </div>
  );
}
