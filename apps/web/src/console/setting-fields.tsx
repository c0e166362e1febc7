import type { Setting } from '@mannerly/bots';
import { Plus, X } from 'lucide-react';
import { useId, useState } from 'react';
import type { Draft, Pairs } from './draft.ts';
import { Field } from './forms.tsx';

interface Props<Typed> {
  setting: Setting;
  typed: Typed | undefined;
  onChange: (typed: Typed | undefined) => void;
}

const YES_OR_NO = [
  ['true', 'Yes'],
  ['false', 'No'],
];

function PickOrList({ setting: { type, label, hint, options = [] }, typed = '', onChange }: Props<string>) {
  const id = useId();
  const control = {
    id,
    'aria-describedby': `${id}-hint`,
    value: typed,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };

  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {type === 'list' ? (
        <textarea {...control} rows={typed.split('\n').length + 1} spellCheck={false} />
      ) : (
        <select {...control}>
          <option value="">Not set</option>
          {(type === 'boolean' ? YES_OR_NO : options.map((each) => [each, each])).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
      <small id={`${id}-hint`}>
        {hint} {type === 'list' && 'One on each line.'}
      </small>
    </div>
  );
}

function MapRows({ setting: { label, options }, typed = [], onChange }: Props<Pairs>) {
  const unused = options?.filter((name) => !typed.some(([used]) => used === name));

  return (
    <>
      {typed.map(([name, value], row) => {
        const naming = {
          'aria-label': `${label}: name ${row + 1}`,
          className: 'grow',
          value: name,
          onChange: (event: { target: { value: string } }) =>
            onChange(typed.with(row, [event.target.value, value])),
        };

        return (
          <div key={row} className="row">
            {unused ? (
              <select {...naming}>
                {[name, ...unused].map((each) => (
                  <option key={each}>{each}</option>
                ))}
              </select>
            ) : (
              <input {...naming} placeholder="Name" required={value !== ''} />
            )}
            <input
              aria-label={`${label}: value ${row + 1}`}
              className="grow"
              placeholder="Value"
              autoComplete="off"
              value={value}
              onChange={(event) => onChange(typed.with(row, [name, event.target.value]))}
            />
            <button
              type="button"
              className="quiet"
              aria-label={`Drop ${name}`}
              onClick={() => onChange(typed.toSpliced(row, 1))}
            >
              <X />
            </button>
          </div>
        );
      })}
      {unused?.length !== 0 && (
        <div className="row">
          <button type="button" onClick={() => onChange([...typed, [unused?.[0] ?? '', '']])}>
            <Plus /> Add <span className="unseen">to {label}</span>
          </button>
        </div>
      )}
    </>
  );
}

function GroupFields({ setting, typed, onChange }: Props<Draft>) {
  return (
    <>
      {setting.switch && (
        <label className="row">
          <input
            type="checkbox"
            checked={typed !== undefined}
            onChange={(event) => onChange(event.target.checked ? {} : undefined)}
          />
          <span className="grow">{setting.switch}</span>
        </label>
      )}
      {(typed !== undefined || !setting.switch) && (
        <SettingFields settings={setting.settings ?? []} draft={typed ?? {}} onChange={onChange} />
      )}
    </>
  );
}

/** Folded away unless it starts with something in it. */
function Section({ setting, typed, onChange }: Props<Draft[string]>) {
  const [startsOpen] = useState(typed !== undefined);

  return (
    <details className="section" open={startsOpen}>
      <summary>{setting.label}</summary>
      <div className="stack" role="group" aria-label={setting.label}>
        {setting.hint && <p className="hint">{setting.hint}</p>}
        {setting.type === 'map' ? (
          <MapRows setting={setting} typed={typed as Pairs} onChange={onChange} />
        ) : (
          <GroupFields setting={setting} typed={typed as Draft} onChange={onChange} />
        )}
      </div>
    </details>
  );
}

const isSection = ({ type }: Setting) => type === 'group' || type === 'map';

/** A field for each setting that a schema has. The server judges what is typed. */
export function SettingFields(props: {
  settings: Setting[];
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** What a field stands for while it is blank. */
  placeholders?: Record<string, string>;
}) {
  const { settings, draft, placeholders } = props;

  return (
    <>
      {settings
        .toSorted((a, b) => +isSection(a) - +isSection(b))
        .map((setting) => {
          const { key, type, label, hint } = setting;
          const onChange = (typed: Draft[string]) => props.onChange({ ...draft, [key]: typed });
          if (isSection(setting))
            return <Section key={key} setting={setting} typed={draft[key]} onChange={onChange} />;

          const typed = draft[key] as string | undefined;

          return type === 'text' || type === 'number' ? (
            <Field
              key={key}
              label={label}
              hint={hint}
              inputMode={type === 'number' ? 'decimal' : undefined}
              placeholder={placeholders?.[key]}
              value={typed ?? ''}
              onChange={(event) => onChange(event.target.value)}
            />
          ) : (
            <PickOrList key={key} setting={setting} typed={typed} onChange={onChange} />
          );
        })}
    </>
  );
}
