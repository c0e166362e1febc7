import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { request, useAction } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { Choice } from '../ui/controls.tsx';
import { Loading } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import type { Draft } from './draft.ts';
import { Field, Form, Problem } from './forms.tsx';
import { useKinds } from './kinds.tsx';
import { type Role, defaultsOf, guessedRole, rolesOf, settingsBeside, sourceOf } from './new-source.ts';
import { PreviewPane, usePreview } from './preview-pane.tsx';
import { SettingFields } from './setting-fields.tsx';
import { type Source, sourcePath } from './source-state.tsx';

function NewSource({ roles }: { roles: Role[] }) {
  const [, navigate] = useLocation();
  const site = useSite();
  const adding = useAction();
  const [address, setAddress] = useState('');
  const [chosen, choose] = useState<Role['id']>();
  const [draft, setDraft] = useState<Draft>({});

  const roleNamed = (wanted: string) => roles.find(({ id }) => id === wanted);
  const role = roleNamed(chosen ?? guessedRole(address)) ?? roles[0]!;
  const source = sourceOf(address, role, draft);
  const defaults = defaultsOf(address, role, draft);
  const settings = settingsBeside(role);
  const isMain = ({ key }: { key: string }) => key in defaults || key === 'licence';

  const previewing = usePreview('/previews', source, ({ listKind }) => {
    const found = listKind && roleNamed(`${role.kind.kind}.${listKind}`);
    if (!found || found.id === role.id) return undefined;

    choose(found.id);
    return sourceOf(address, found, draft);
  });

  async function add() {
    const { id } = await request<Source>('POST', '/sources', source);
    await site.mutate();
    navigate(`/admin${sourcePath(id)}`);
  }

  return (
    <>
      <Form className="card stack" onSend={previewing.look}>
        <Field
          label="Address"
          placeholder="https://www.shop.example"
          inputMode="url"
          required
          autoFocus
          value={address}
          onChange={(event) => setAddress(event.target.value)}
        />
        <div className="field wrapping">
          <Choice
            label="What it is"
            options={roles.map(({ id, label }) => [id, label] as const)}
            value={role.id}
            onChange={choose}
          />
          <small>{role.hint}</small>
        </div>
      </Form>

      {address.trim() && (
        <div className="with-preview">
          <PreviewPane previewing={previewing} settings={role.kind.settings} />
          <Form className="card stack" onSend={() => adding.run(add)}>
            <SettingFields
              settings={settings.filter(isMain)}
              draft={draft}
              onChange={setDraft}
              placeholders={defaults}
            />
            <details className="section">
              <summary>Other settings</summary>
              <div className="stack">
                <SettingFields
                  settings={settings.filter((each) => !isMain(each))}
                  draft={draft}
                  onChange={setDraft}
                />
              </div>
            </details>
            <div className="stack saving">
              <Problem error={adding.error} settings={role.kind.settings} />
              <div className="row">
                <button className="primary" aria-busy={adding.busy}>
                  <Plus /> Add this source
                </button>
              </div>
            </div>
          </Form>
        </div>
      )}
    </>
  );
}

export function AddSourcePage() {
  const roles = rolesOf(useKinds());

  return (
    <>
      <PageHead
        title="Add a source"
        lead="Paste an address, say what it is and see what would be read. Nothing is stored until you add it."
      />
      {roles.length > 0 ? <NewSource roles={roles} /> : <Loading />}
    </>
  );
}
