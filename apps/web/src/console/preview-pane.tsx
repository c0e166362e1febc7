import type { Preview, Setting } from '@mannerly/bots';
import { Eye } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { request, useAction } from '../api/client.ts';
import { Warning } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { OutsideLink } from '../ui/text.tsx';
import { Problem } from './forms.tsx';
import { PriceReasons } from './price-reasons.tsx';
import { Sentence } from './sentence.tsx';

/** What the route at `path` makes of `body`. It is asked only on `look`, since a preview may visit the site. */
export function usePreview(path: string, body: object, onSeen?: (preview: Preview) => object | undefined) {
  const { busy, error, run } = useAction();
  const [seen, setSeen] = useState<{ of: string; preview: Preview }>();

  async function look() {
    setSeen(undefined);
    const preview = await request<Preview>('POST', path, body);

    // `onSeen` may correct the form by what was found, and then answers with the body that this preview is true of.
    setSeen({ of: JSON.stringify(onSeen?.(preview) ?? body), preview });
  }

  return {
    busy,
    error,
    preview: seen?.preview,
    isOutdated: seen?.of !== JSON.stringify(body),
    look: () => run(look),
  };
}

function Found({ preview: { facts, warnings, records, explanation } }: { preview: Preview }) {
  const [first = '', ...others] = Object.keys(records[0] ?? {}).filter((key) => key !== 'url');
  const prices = explanation?.prices ?? [];
  const isFromSelector = !!records[0]?.price && !prices.some(({ chosen }) => chosen);
  const columns = [first, ...others].map((key) => ({
    title: key,
    cell: (record: Preview['records'][number]) =>
      key === first ? (
        <OutsideLink href={record.url}>{record[key]}</OutsideLink>
      ) : record[key] ? (
        <Sentence text={record[key]} />
      ) : null,
  }));

  return (
    <>
      <div role="status">
        {facts.map((fact) => (
          <p key={fact}>
            <Sentence text={fact} />
          </p>
        ))}
      </div>
      {warnings.map((warning) => (
        <Warning key={warning}>
          <Sentence text={warning} />
        </Warning>
      ))}
      {records.length > 0 && <Table columns={columns} rows={records} />}
      {prices.length > 0 && !isFromSelector && <PriceReasons prices={prices} />}
    </>
  );
}

export function PreviewPane(props: {
  previewing: ReturnType<typeof usePreview>;
  settings: Setting[];
  warning?: string;
}) {
  const { busy, error, preview, isOutdated, look } = props.previewing;
  const pane = useRef<HTMLElement>(null);

  useEffect(() => {
    if (preview ?? error) pane.current?.scrollIntoView({ block: 'nearest' });
  }, [preview, error]);

  return (
    <section className="card stack preview" aria-label="Preview" ref={pane}>
      <div className="row spread">
        <h2>What would be read</h2>
        <button type="button" aria-busy={busy} onClick={look}>
          <Eye /> Preview
        </button>
      </div>
      <p className="details" role="status">
        {busy
          ? 'Asking the site.'
          : preview
            ? isOutdated && 'The settings have changed since this preview.'
            : 'A preview tries these settings and saves nothing.'}
      </p>
      <Problem error={error} settings={props.settings} />
      {props.warning && <Warning>{props.warning}</Warning>}
      {preview && <Found preview={preview} />}
    </section>
  );
}
