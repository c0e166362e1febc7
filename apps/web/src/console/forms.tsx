import { type ComponentProps, type ReactNode, useId } from 'react';
import { Warning } from '../ui/states.tsx';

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

export function Problem({ error }: { error: Error | undefined }) {
  return error && <Warning tone="bad">{error.message}</Warning>;
}
