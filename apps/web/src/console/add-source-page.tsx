import type { Preview } from '@mannerly/bots';
import { Eye, Plus } from 'lucide-react';
import { type ChangeEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { request, useAction } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { Choice } from '../ui/controls.tsx';
import { Warning } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { OutsideLink, PageHead } from '../ui/text.tsx';
import { type SourceForm, namesOf, presetOf, presetsFor, sourceOf } from './new-source.ts';
import { Field, Form, Problem } from './forms.tsx';
import { nameLabel, useKinds } from './kinds.tsx';
import { LicenceFields } from './licence-fields.tsx';
import { PriceReasons } from './price-reasons.tsx';
import { type Source, sourcePath } from './source-state.tsx';

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function PreviewCard({ preview: { facts, warnings, records, explanation } }: { preview: Preview }) {
  const [first = '', ...others] = Object.keys(records[0] ?? {}).filter((key) => key !== 'url');
  const columns = [first, ...others].map((key) => ({
    title: key,
    cell: (record: Preview['records'][number]) =>
      key === first ? <OutsideLink href={record.url}>{record[key]}</OutsideLink> : record[key] || null,
  }));

  return (
    <section className="card stack" ref={bringIntoView}>
      <h2>What would be read</h2>
      <div role="status">
        {facts.map((fact) => (
          <p key={fact}>{fact}</p>
        ))}
      </div>
      {warnings.map((warning) => (
        <Warning key={warning}>{warning}</Warning>
      ))}
      {records.length > 0 && <Table columns={columns} rows={records} />}
      {explanation?.prices[0] && <PriceReasons prices={explanation.prices} />}
    </section>
  );
}

export function AddSourcePage() {
  const [, navigate] = useLocation();
  const site = useSite();
  const [form, setForm] = useState<SourceForm>({ url: '' });
  const [previewed, setPreviewed] = useState<{ of: string; preview: Preview }>();
  const previewing = useAction();
  const adding = useAction();

  const kinds = useKinds();
  const presets = presetsFor(kinds);
  const preset = presetOf(form);
  const kind = kinds.find((each) => each.kind === presets[preset]?.kind);
  const names = namesOf(form);
  const subject = JSON.stringify([preset, form.url, form.also, form.selector]);
  const preview = previewed?.of === subject ? previewed.preview : undefined;

  const bound = (key: Exclude<keyof SourceForm, 'restricted'>) => ({
    value: form[key] ?? '',
    onChange: (event: ChangeEvent<HTMLInputElement>) => setForm({ ...form, [key]: event.target.value }),
  });

  async function look() {
    setPreviewed({
      of: subject,
      preview: await request<Preview>('POST', '/previews', sourceOf(form, kinds)),
    });
  }

  async function add() {
    const { id } = await request<Source>('POST', '/sources', sourceOf(form, kinds, preview?.listKind));
    await site.mutate();
    navigate(`/admin${sourcePath(id)}`);
  }

  return (
    <div className="column">
      <PageHead
        title="Add a source"
        lead="Paste an address and see what would be read. Nothing is stored until you add it."
      />
      <Form className="card stack" onSend={() => previewing.run(look)}>
        <Field
          label="Address"
          placeholder="https://www.shop.example"
          inputMode="url"
          required
          autoFocus
          {...bound('url')}
        />
        <div className="field">
          <Choice
            label="What it is"
            options={Object.entries(presets).map(([key, { label }]) => [key, label] as const)}
            value={preset}
            onChange={(chosen) => setForm({ ...form, preset: chosen })}
          />
          <small>{presets[preset]?.hint}</small>
        </div>
        {preset === 'catalog' && (
          <Field
            label="The store’s own address"
            hint="Optional. Needed if the file is on another host and its links are relative."
            {...bound('also')}
          />
        )}
        {preset === 'transit' && (
          <Field
            label="Its other GTFS addresses"
            hint="Optional. The schedule and the realtime feeds, separated by spaces."
            {...bound('also')}
          />
        )}
        {preset === 'notices' && (
          <Field
            label="Where the text is on an entry’s own page"
            hint="Optional. A CSS selector, such as div.notice-content."
            {...bound('selector')}
          />
        )}
        <div className="row">
          <button className={preview ? undefined : 'primary'} aria-busy={previewing.busy}>
            <Eye /> Preview
          </button>
          <p className="details" role="status">
            {previewing.busy && 'Asking the site. A second look at the same address can take a minute.'}
          </p>
        </div>
        <Problem error={previewing.error} />
      </Form>

      {preview && <PreviewCard preview={preview} />}

      {form.url.trim() && (
        <Form className="card stack" onSend={() => adding.run(add)}>
          <h2>Name and licence</h2>
          <div className="halves">
            <Field label={kind ? nameLabel(kind) : 'Name'} placeholder={names.name} {...bound('name')} />
            <Field label="Id" placeholder={names.id} {...bound('id')} />
          </div>
          <LicenceFields form={form} onChange={(changed) => setForm({ ...form, ...changed })} />
          <Problem error={adding.error} />
          <div className="row">
            <button className={preview && 'primary'} aria-busy={adding.busy}>
              <Plus /> Add this source
            </button>
          </div>
        </Form>
      )}
    </div>
  );
}
