import type { Setting } from '@mannerly/bots';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { useAction } from '../api/client.ts';
import { Warning } from '../ui/states.tsx';
import { withLabels } from './draft.ts';
import { Sentence } from './sentence.tsx';

export function Field({ label, hint, ...input }: { label: string; hint?: string } & ComponentProps<'input'>) {
  const id = useId();

  return (
    <div className="field grow">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        aria-describedby={hint && `${id}-hint`}
        autoComplete="off"
        spellCheck={false}
        {...input}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** `onSend` gets a way to read each field by its name. */
export function Form(props: {
  className?: string;
  onSend: (valueOf: (name: string) => string, form: HTMLFormElement) => void;
  children: ReactNode;
}) {
  return (
    <form
      className={props.className}
      onSubmit={(event) => {
        event.preventDefault();

        const values = new FormData(event.currentTarget);
        props.onSend((name) => values.get(name) as string, event.currentTarget);
      }}
    >
      {props.children}
    </form>
  );
}

/** With `settings`, it names each field as their form does. */
export function Problem({ error, settings = [] }: { error: Error | undefined; settings?: Setting[] }) {
  return (
    error && (
      <Warning tone="bad">
        <span className="complaints">
          <Sentence text={withLabels(error.message, settings)} />
        </span>
      </Warning>
    )
  );
}

/** A button that shows when it is busy, and why it failed. */
export function ActionButton(props: {
  action: () => Promise<unknown>;
  className?: string;
  children: ReactNode;
}) {
  const { busy, error, run } = useAction();

  return (
    <>
      <button type="button" className={props.className} aria-busy={busy} onClick={() => run(props.action)}>
        {props.children}
      </button>
      <Problem error={error} />
    </>
  );
}
