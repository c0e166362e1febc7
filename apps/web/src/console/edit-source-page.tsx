import type { KindSummary } from '@mannerly/bots';
import { Check, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import { request, useAction, useApi } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { type Entry, draftOf, entryOf, patchBetween } from './draft.ts';
import { ActionButton, Form, Problem } from './forms.tsx';
import { useKinds } from './kinds.tsx';
import { PreviewPane, usePreview } from './preview-pane.tsx';
import { SettingFields } from './setting-fields.tsx';
import { type Source, type SourceSettings, changeSource, sourcePath } from './source-state.tsx';

interface Props {
  source: Source;
  kind: KindSummary;
}

const isAddress = ({ addresses }: KindSummary, key: string) => addresses.some(({ path }) => path[0] === key);

/** A new address gets only the headers that come with it, so those in the form are then all sent. */
function patchOf(kind: KindSummary, before: Entry, after: Entry): Entry {
  const patch = patchBetween(before, after);
  const hasMoved = Object.keys(patch).some((key) => isAddress(kind, key));

  return hasMoved && after.headers
    ? { ...patch, headers: { ...after.headers, ...(patch.headers as Entry) } }
    : patch;
}

function EditForm({
  source,
  kind,
  entry,
  onSaved,
}: Props & { entry: Entry; onSaved: () => Promise<unknown> }) {
  const [, navigate] = useLocation();
  const { busy, error, run } = useAction();
  const path = sourcePath(source.id);
  const rank = ({ key }: { key: string }) => (key === kind.nameKey ? 0 : isAddress(kind, key) ? 1 : 2);
  const settings = kind.settings.filter(({ key }) => key !== 'id').toSorted((a, b) => rank(a) - rank(b));

  const stored = draftOf(settings, entry);
  const [draft, setDraft] = useState(stored);
  const edited = entryOf(settings, draft);
  const patch = patchOf(kind, entryOf(settings, stored), edited);
  const previewing = usePreview(`${path}/previews`, { entry: patch });
  const listKind = previewing.preview?.listKind;
  const misplaced =
    listKind && !(listKind in edited) ? settings.find(({ key }) => key === listKind) : undefined;

  async function save() {
    await changeSource(source.id, patch);
    await onSaved();
    navigate(`/admin${path}`);
  }

  return (
    <div className="with-preview">
      <PreviewPane
        previewing={previewing}
        settings={settings}
        warning={misplaced && `This address belongs under “${misplaced.label}”.`}
      />
      <Form className="card stack" onSend={() => run(save)}>
        {JSON.stringify(entry).includes('[hidden') && (
          <p className="hint">
            A mark such as <code>[hidden-1]</code> stands for what may be a key. Leave it to keep that, or
            type over it.
          </p>
        )}
        <SettingFields settings={settings} draft={draft} onChange={setDraft} />
        <div className="stack saving">
          <Problem error={error} settings={settings} />
          <div className="row">
            <button className="primary" aria-busy={busy}>
              <Check /> Save
            </button>
            <Link className="button" href={`/admin${path}`}>
              Cancel
            </Link>
          </div>
        </div>
      </Form>
    </div>
  );
}

function FromFile({
  source,
  kind,
  overridden,
  onDone,
}: Props & { overridden: string[]; onDone: () => Promise<unknown> }) {
  const labels = kind.settings.filter(({ key }) => overridden.includes(key)).map(({ label }) => label);

  return (
    <section className="card row">
      <p className="grow">
        This source comes from sources.yaml. A setting that you change here stands until the file changes that
        same setting. {labels.length > 0 && <b>Changed here: {labels.join(', ')}.</b>}
      </p>
      {labels.length > 0 && (
        <ActionButton action={() => request('DELETE', `${sourcePath(source.id)}/override`).then(onDone)}>
          <Undo2 /> Go back to the file
        </ActionButton>
      )}
    </section>
  );
}

function Removal({ source, kind }: Props) {
  const [, navigate] = useLocation();
  const site = useSite();

  async function remove() {
    if (!confirm(`Delete “${source.name}” and all of its ${kind.data}? This cannot be undone.`)) return;

    await request('DELETE', `${sourcePath(source.id)}?override=true`);
    await site.mutate();
    navigate('/admin');
  }

  return (
    <section className="card stack">
      <h2>Remove it</h2>
      <p>
        This deletes all of its {kind.data} for good. To keep them, pause it instead.{' '}
        {source.origin === 'file' && 'It stays removed until its entry in sources.yaml changes.'}
      </p>
      <div className="row">
        <ActionButton className="danger" action={remove}>
          <Trash2 /> Remove this source
        </ActionButton>
      </div>
    </section>
  );
}

export function EditSourcePage({ id }: { id: string }) {
  const answer = useApi<Source>(sourcePath(id));
  const settings = useApi<SourceSettings>(`${sourcePath(id)}/settings`);
  const kind = useKinds().find((each) => each.kind === answer.data?.kind);
  const refresh = () => Promise.all([answer.mutate(), settings.mutate()]);

  return (
    <Loaded answer={answer}>
      {(source) =>
        kind && (
          <>
            <PageHead title={`Edit ${source.name}`} lead={`${kind.label} · id ${source.id}`} />
            <Loaded answer={settings}>
              {({ entry, overridden }) => (
                <>
                  {source.origin === 'file' && (
                    <FromFile source={source} kind={kind} overridden={overridden} onDone={refresh} />
                  )}
                  {/* A form that was filled from an earlier answer would write its old values back. */}
                  <EditForm
                    key={JSON.stringify(entry)}
                    source={source}
                    kind={kind}
                    entry={entry}
                    onSaved={refresh}
                  />
                </>
              )}
            </Loaded>
            <Removal source={source} kind={kind} />
          </>
        )
      }
    </Loaded>
  );
}
