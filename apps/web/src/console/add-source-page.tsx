import { Eye, Plus } from 'lucide-react';
import { type ChangeEvent, useState } from 'react';
import { useLocation } from 'wouter';
import type { Preview } from '../api/answers.ts';
import { request, useAction } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { Choice } from '../ui/controls.tsx';
import { Warning } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { OutsideLink, PageHead } from '../ui/text.tsx';
import { type Draft, READINGS, type Reading, namesOf, readingOf, sourceOf } from './draft.ts';
import { Field, Form, Problem } from './forms.tsx';
import { LicenceFields } from './licence-fields.tsx';
import { type Source, sourcePath } from './source-state.tsx';

const EXPLAINED: Record<Reading, string> = {
  shop: 'Its sitemaps, then the product pages that they list.',
  catalog: 'An XML or CSV file of products. The store is then not crawled.',
  notices: 'An RSS or Atom feed, or a page that lists disruptions.',
  transit: 'A GTFS schedule, GTFS Realtime feeds, or both.',
};

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function PreviewCard({ preview: { facts, warnings, records } }: { preview: Preview }) {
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
    </section>
  );
}

export function AddSourcePage() {
  const [, navigate] = useLocation();
  const site = useSite();
  const [draft, setDraft] = useState<Draft>({ url: '' });
  const [previewed, setPreviewed] = useState<{ of: string; preview: Preview }>();
  const previewing = useAction();
  const adding = useAction();

  const reading = readingOf(draft);
  const names = namesOf(draft);
  const subject = JSON.stringify([reading, draft.url, draft.also, draft.selector]);
  const preview = previewed?.of === subject ? previewed.preview : undefined;

  const bound = (key: Exclude<keyof Draft, 'restricted'>) => ({
    value: draft[key] ?? '',
    onChange: (event: ChangeEvent<HTMLInputElement>) => setDraft({ ...draft, [key]: event.target.value }),
  });

  async function look() {
    setPreviewed({ of: subject, preview: await request<Preview>('POST', '/previews', sourceOf(draft)) });
  }

  async function add() {
    const { id } = await request<Source>('POST', '/sources', sourceOf(draft, preview?.listKind));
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
            options={Object.entries(READINGS) as [Reading, string][]}
            value={reading}
            onChange={(chosen) => setDraft({ ...draft, reading: chosen })}
          />
          <small>{EXPLAINED[reading]}</small>
        </div>
        {reading === 'catalog' && (
          <Field
            label="The store’s own address"
            hint="Optional. Needed if the file is on another host and its links are relative."
            {...bound('also')}
          />
        )}
        {reading === 'transit' && (
          <Field
            label="Its other GTFS addresses"
            hint="Optional. The schedule and the realtime feeds, separated by spaces."
            {...bound('also')}
          />
        )}
        {reading === 'notices' && (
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

      {draft.url.trim() && (
        <Form className="card stack" onSend={() => adding.run(add)}>
          <h2>Name and licence</h2>
          <div className="halves">
            <Field
              label={reading === 'shop' || reading === 'catalog' ? 'Store’s name' : 'Operator’s name'}
              placeholder={names.name}
              {...bound('name')}
            />
            <Field label="Id" placeholder={names.id} {...bound('id')} />
          </div>
          <LicenceFields draft={draft} onChange={(changed) => setDraft({ ...draft, ...changed })} />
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
