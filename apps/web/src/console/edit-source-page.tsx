import type { KindSummary } from '@mannerly/bots';
import { Check, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import { request, useAction, useApi } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { Loaded, Warning } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { type Edit, addressesOf, editOf, patchOf } from './edit.ts';
import { Field, Form, Problem } from './forms.tsx';
import { nameLabel, useKinds } from './kinds.tsx';
import { LicenceFields } from './licence-fields.tsx';
import { type Source, sourcePath } from './source-state.tsx';

interface Props {
  source: Source;
  kind: KindSummary;
}

function EditForm({ source, kind, onSaved }: Props & { onSaved: () => Promise<unknown> }) {
  const [, navigate] = useLocation();
  const { busy, error, run } = useAction();
  const [edit, setEdit] = useState(() => editOf(source));
  const change = (changed: Partial<Edit>) => setEdit({ ...edit, ...changed });
  const path = sourcePath(source.id);

  async function save() {
    await request('PATCH', path, { entry: patchOf(source, edit, kind.nameKey) });
    await onSaved();
    navigate(`/admin${path}`);
  }

  return (
    <Form className="card stack" onSend={() => run(save)}>
      <Field
        label={nameLabel(kind)}
        required
        value={edit.name}
        onChange={(event) => change({ name: event.target.value })}
      />
      {addressesOf(source).map(({ role, label, current }) => (
        <Field
          key={role}
          label={label}
          hint={current ? `Leave it blank to keep ${current}` : 'Optional.'}
          inputMode="url"
          value={edit[role] ?? ''}
          onChange={(event) => change({ [role]: event.target.value })}
        />
      ))}
      {source.kind === 'notices' && (
        <Field
          label="Where the text is on an entry’s own page"
          hint="A CSS selector, such as div.notice-content. Leave it blank to change nothing."
          value={edit.selector ?? ''}
          onChange={(event) => change({ selector: event.target.value })}
        />
      )}
      <LicenceFields form={edit} onChange={change} />
      <Problem error={error} />
      <div className="row">
        <button className="primary" aria-busy={busy}>
          <Check /> Save
        </button>
        <Link className="button" href={`/admin${path}`}>
          Cancel
        </Link>
      </div>
    </Form>
  );
}

function Removal({ source, kind }: Props) {
  const [, navigate] = useLocation();
  const site = useSite();
  const { busy, error, run } = useAction();

  async function remove() {
    if (!confirm(`Delete “${source.name}” and all of its ${kind.data}? This cannot be undone.`)) return;

    await request('DELETE', sourcePath(source.id));
    await site.mutate();
    navigate('/admin');
  }

  return (
    <section className="card stack">
      <h2>Remove it</h2>
      <p>This deletes all of its {kind.data} for good. To keep them, pause it instead.</p>
      <Problem error={error} />
      <div className="row">
        <button className="danger" aria-busy={busy} onClick={() => run(remove)}>
          <Trash2 /> Remove this source
        </button>
      </div>
    </section>
  );
}

export function EditSourcePage({ id }: { id: string }) {
  const answer = useApi<Source>(sourcePath(id));
  const kind = useKinds().find((each) => each.kind === answer.data?.kind);

  return (
    <Loaded answer={answer}>
      {(source) =>
        kind && (
          <div className="column">
            <PageHead title={`Edit ${source.name}`} lead={`${kind.label} · id ${source.id}`} />
            {source.origin === 'file' ? (
              <Warning>This source comes from sources.yaml. Change it there and apply the file.</Warning>
            ) : (
              // A form filled from an earlier answer would write its old licence back.
              <EditForm
                key={JSON.stringify(editOf(source))}
                source={source}
                kind={kind}
                onSaved={answer.mutate}
              />
            )}
            <Removal source={source} kind={kind} />
          </div>
        )
      }
    </Loaded>
  );
}
