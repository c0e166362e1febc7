import { RotateCw, Wrench } from 'lucide-react';
import { useState } from 'react';
import { request, useAction } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';
import { ActionButton, Problem } from './forms.tsx';
import { Sentence } from './sentence.tsx';
import { type Source, type SourceSettings, changeSource, sourcePath } from './source-state.tsx';

interface Props {
  source: Source;
  onDone: () => Promise<unknown>;
}

/** A visit that is due this soon is as good as under way. */
const AT_ONCE_MS = 3000;

function TryNow({ source, onDone }: Props) {
  const { format } = useLanguage();
  const [result, setResult] = useState('');

  async function hurry() {
    const { nextVisitAt: next } = await request<Source>('POST', `${sourcePath(source.id)}/try`);

    setResult(
      next && Date.parse(next) > Date.now() + AT_ONCE_MS
        ? `Our promises to the site allow no visit before ${format.moment(next)}.`
        : 'A visit is on its way, to as much as our promises to the site allow.',
    );
    await onDone();
  }

  return (
    <>
      <ActionButton action={hurry}>
        <RotateCw /> Try now
      </ActionButton>
      <p className="details" role="status">
        {result}
      </p>
    </>
  );
}

/** What is wrong with a source or what it waits for, and the buttons that can help. */
export function Mending({ source, fix, onDone }: Props & { fix: SourceSettings['fix'] | undefined }) {
  const { id, state, stuck, waitsFor, warning } = source;
  // What a source waits for is always a promise.
  const canHurry = source.nextVisitAt !== null && (stuck !== null || waitsFor === null);

  return (
    <>
      {stuck && (
        <Warning tone={state === 'failing' ? 'bad' : 'warn'}>
          <b>Why it yields nothing:</b> <Sentence text={stuck} />
        </Warning>
      )}
      {waitsFor && (
        <p role="status">
          <b>What it waits for:</b> <Sentence text={waitsFor} />
        </p>
      )}
      {warning && (
        <Warning>
          <Sentence text={warning} />
        </Warning>
      )}
      {(fix ?? canHurry) && (
        <div className="row">
          {fix && (
            <ActionButton className="primary" action={() => changeSource(id, fix.patch).then(onDone)}>
              <Wrench /> {fix.label}
            </ActionButton>
          )}
          {canHurry && <TryNow source={source} onDone={onDone} />}
        </div>
      )}
    </>
  );
}

/** For a catalog or a schedule that has no address. */
export function Upload({ source, label, onDone }: Props & { label: string }) {
  const { busy, error, run } = useAction();
  const [result, setResult] = useState('');

  async function send(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;

    setResult('');
    try {
      setResult((await request<{ result: string }>('PUT', `${sourcePath(source.id)}/file`, file)).result);
    } finally {
      // Or else the same file, once corrected, could not be chosen again.
      input.value = '';
    }
    await onDone();
  }

  return (
    <section className="card stack">
      <label className="field">
        {label}
        <input type="file" disabled={busy} onChange={({ target }) => run(() => send(target))} />
      </label>
      {(busy || result) && <p role="status">{busy ? 'Importing…' : result}</p>}
      <Problem error={error} />
    </section>
  );
}
