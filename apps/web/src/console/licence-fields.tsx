import type { LicenceForm } from './new-source.ts';
import { Field } from './forms.tsx';

export function LicenceFields(props: { form: LicenceForm; onChange: (changed: LicenceForm) => void }) {
  const {
    form: { licence = '', licenceUrl = '', restricted = false },
    onChange,
  } = props;

  return (
    <>
      <div className="halves">
        <Field
          label="Licence"
          placeholder="Such as CC-BY-4.0"
          required={licenceUrl !== '' && !restricted}
          value={licence}
          onChange={(event) => onChange({ licence: event.target.value })}
        />
        <Field
          label="Address of its terms"
          type="url"
          value={licenceUrl}
          onChange={(event) => onChange({ licenceUrl: event.target.value })}
        />
      </div>
      <label className="row">
        <input
          type="checkbox"
          checked={restricted}
          onChange={(event) => onChange({ restricted: event.target.checked })}
        />
        <span className="grow">The licence forbids passing the data on: show it only to the admin.</span>
      </label>
    </>
  );
}
