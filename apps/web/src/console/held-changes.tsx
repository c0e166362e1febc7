import type { Decision } from '@mannerly/sources';
import { Check, X } from 'lucide-react';
import { request, useAction } from '../api/client.ts';
import { When } from '../ui/text.tsx';
import { Problem } from './forms.tsx';
import { Sentence } from './sentence.tsx';
import { type Source, sourcePath } from './source-state.tsx';

export function HeldChanges({ source, onDone }: { source: Source; onDone: () => Promise<unknown> }) {
  const { busy, error, run } = useAction();

  function decide(decision: Decision['decision'], aspect: string) {
    run(() =>
      request('POST', `${sourcePath(source.id)}/held`, { decision, aspect }).finally(() => void onDone()),
    );
  }

  return (
    <>
      {source.held.map(({ aspect, reason, heldSince, refused }) => (
        <section key={aspect} className="card stack">
          <h2>{refused ? 'You refused a sweeping change' : 'A sweeping change is held'}</h2>
          <p>
            <Sentence text={reason} />
          </p>
          <p className="hint">
            First seen <When time={heldSince} />.{' '}
            {refused
              ? 'The old state stands for as long as the source goes on saying this.'
              : 'The old state stands until later reads agree, or until you decide.'}
          </p>
          <div className="row">
            <button disabled={busy} onClick={() => decide('accept', aspect)}>
              <Check /> Accept it
            </button>
            {!refused && (
              <button disabled={busy} onClick={() => decide('refuse', aspect)}>
                <X /> Refuse it
              </button>
            )}
          </div>
        </section>
      ))}
      <Problem error={error} />
    </>
  );
}
