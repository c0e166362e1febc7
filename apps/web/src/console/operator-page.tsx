import type { Setting } from '@mannerly/bots';
import { Check } from 'lucide-react';
import { useState } from 'react';
import { request, useAction, useApi } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { type Draft, type Entry, draftOf, entryOf } from './draft.ts';
import { Form, Problem } from './forms.tsx';
import { SettingFields } from './setting-fields.tsx';

export function OperatorPage() {
  const site = useSite();
  const answer = useApi<{ operator: Entry; settings: Setting[] }>('/operator');
  const { busy, error, run } = useAction();
  const [typed, setTyped] = useState<Draft>();
  const [isSaved, setSaved] = useState(false);

  async function save(operator: Entry) {
    await request('PUT', '/operator', operator);
    await Promise.all([answer.mutate(), site.mutate()]);
    setTyped(undefined);
    setSaved(true);
  }

  return (
    <div className="column">
      <PageHead
        title="Who runs the bots"
        lead={
          <>
            Site owners read this on <a href="/bot">the page about your bots</a>.
          </>
        }
      />
      <Loaded answer={answer}>
        {({ operator, settings }) => {
          const draft = typed ?? draftOf(settings, operator);

          return (
            <Form className="card stack" onSend={() => run(() => save(entryOf(settings, draft)))}>
              <SettingFields settings={settings} draft={draft} onChange={setTyped} />
              <Problem error={error} settings={settings} />
              <div className="row">
                <button className="primary" aria-busy={busy}>
                  <Check /> Save
                </button>
                <p role="status">{isSaved && !typed && 'Saved.'}</p>
              </div>
            </Form>
          );
        }}
      </Loaded>
    </div>
  );
}
