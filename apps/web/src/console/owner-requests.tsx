import type { OwnerRequest, OwnerRequests } from '@mannerly/fetcher';
import { Ban, Play, X } from 'lucide-react';
import { useState } from 'react';
import { request } from '../api/client.ts';
import { Field, Form, Problem } from './forms.tsx';

interface Props {
  path: string;
  asked: OwnerRequests;
  onDone: () => Promise<unknown>;
}

export function OwnerRequestForms({ path, asked, onDone }: Props) {
  const [error, setError] = useState<Error>();
  const [done, setDone] = useState('');

  /** Each request goes at once, whatever else is in flight: a stop must never be lost behind a slow answer. */
  function record(body: OwnerRequest, what: string, onRecorded?: () => void) {
    setDone('');
    setError(undefined);

    request('POST', `${path}/requests`, body)
      .then(async () => {
        onRecorded?.();
        await onDone();
        setDone(`${what} Every worker obeys within 5 seconds.`);
      })
      .catch(setError);
  }

  function slow(seconds: number) {
    record(
      { action: 'slow', delayMs: Math.round(seconds * 1000) },
      seconds ? 'Slowed.' : 'The delay is lifted.',
    );
  }

  return (
    <section className="card stack">
      <h2>What the owner asked for</h2>
      <div className="thirds">
        <Form className="row fields" onSend={(valueOf) => slow(Number(valueOf('seconds')))}>
          <Field
            key={asked.delayMs}
            label="Seconds between requests"
            name="seconds"
            type="number"
            min="0"
            step="any"
            placeholder="No delay"
            defaultValue={asked.delayMs / 1000 || ''}
          />
          <button>Slow</button>
        </Form>
        <Form
          className="row fields"
          onSend={(valueOf, form) =>
            record({ action: 'exclude', paths: [valueOf('path')] }, 'Excluded.', () => form.reset())
          }
        >
          <Field label="Path to leave alone" name="path" placeholder="/outlet/" required />
          <button>Exclude</button>
        </Form>
        <div className="row fields">
          {asked.stopped ? (
            <button className="grow" onClick={() => record({ action: 'resume' }, 'Resumed.')}>
              <Play /> Resume visits
            </button>
          ) : (
            <button className="grow danger" onClick={() => record({ action: 'stop' }, 'Stopped.')}>
              <Ban /> Stop all visits
            </button>
          )}
        </div>
      </div>
      {asked.excluded.length > 0 && (
        <ul className="chips" aria-label="Excluded paths">
          {asked.excluded.map((excluded) => (
            <li key={excluded}>
              <button
                aria-label={`Visit ${excluded} again`}
                onClick={() => record({ action: 'include', paths: [excluded] }, 'Included again.')}
              >
                <code>{excluded}</code> <X />
              </button>
            </li>
          ))}
        </ul>
      )}
      <Problem error={error} />
      <p className={done ? 'hint done' : 'hint'} role="status">
        {done || 'These hold for every bot, outlast restarts, and can be undone here.'}
      </p>
    </section>
  );
}
