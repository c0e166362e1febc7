import type { Hours } from '@mannerly/alerts';
import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { useAction } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { useDevice } from './device.ts';
import { FollowProblem } from './follow-button.tsx';
import { setHours } from './follows.ts';

type Window = Hours['windows'][number];

const WEEK: Window['days'] = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const MOST_WINDOWS = 6;
const MORNING: Window = { days: WEEK.slice(0, 5), from: '07:00', to: '09:00' };
const EVENING: Window = { ...MORNING, from: '16:00', to: '18:00' };

function WindowFields({ value, onChange }: { value: Window; onChange: (changed: Window | null) => void }) {
  const { t, format } = useLanguage();
  const names = new Intl.DateTimeFormat(format.locale, { weekday: 'short', timeZone: 'UTC' });
  const toggle = (day: string) =>
    onChange({ ...value, days: WEEK.filter((each) => value.days.includes(each) !== (each === day)) });

  return (
    <div className="hours-window">
      <div className="days" role="group" aria-label={t.alerts.hours.days}>
        {WEEK.map((day, index) => (
          <button key={day} type="button" aria-pressed={value.days.includes(day)} onClick={() => toggle(day)}>
            {/* 1 January 2024 was a Monday. */}
            {names.format(Date.UTC(2024, 0, 1 + index))}
          </button>
        ))}
      </div>
      {(['from', 'to'] as const).map((end) => (
        <label key={end} className="field">
          {t.alerts.hours[end]}
          <input
            type="time"
            required
            value={value[end]}
            onChange={(event) => onChange({ ...value, [end]: event.target.value })}
          />
        </label>
      ))}
      <button type="button" aria-label={t.alerts.hours.remove} onClick={() => onChange(null)}>
        <X />
      </button>
    </div>
  );
}

/** The days and hours in which this device may be told. They are in the time zone that it has when they are saved. */
export function HoursForm() {
  const { hours: words } = useLanguage().t.alerts;
  const { hours } = useDevice();
  const { busy, error, run } = useAction();
  // Null while the form shows what the server holds.
  const [edited, setEdited] = useState<Window[] | null>(null);
  const windows = edited ?? hours?.windows ?? [];

  async function save() {
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();

    await setHours(windows.length > 0 ? { timeZone, windows } : null);
    setEdited(null);
  }

  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(save);
      }}
    >
      <h2>{words.title}</h2>
      <p className="details" role="status">
        {edited ? words.unsaved : hours ? words.saved : words.anyTime}
      </p>
      {windows.map((each, index) => (
        <WindowFields
          key={index}
          value={each}
          onChange={(changed) =>
            setEdited(windows.flatMap((old, at) => (at === index ? (changed ?? []) : old)))
          }
        />
      ))}
      <div className="row">
        {windows.length < MOST_WINDOWS && (
          <button
            type="button"
            onClick={() => setEdited([...windows, windows.length === 0 ? MORNING : EVENING])}
          >
            <Plus /> {words.add}
          </button>
        )}
        {edited && (
          <button
            className="primary"
            aria-busy={busy}
            disabled={edited.some(({ days }) => days.length === 0)}
          >
            {words.save}
          </button>
        )}
      </div>
      <FollowProblem error={error} />
    </form>
  );
}
