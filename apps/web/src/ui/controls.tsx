import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useSearchParams } from 'wouter';
import { AddressForm } from './address-form.tsx';

const TYPING_PAUSE_MS = 250;

/** A value kept in the address, so that a view can be linked to and survives going back. */
export function useQueryValue(name: string): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();

  function set(value: string) {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    next.delete('pages');

    setParams(next, { replace: true });
  }

  return [params.get(name) ?? '', set];
}

/** With a `name`, which is its parameter in the address, a control is a form and so works with no script too. */
function Control({
  name,
  ...rest
}: {
  name?: string;
  className: string;
  role?: string;
  children: ReactNode;
}) {
  return name ? <AddressForm sets={[name, 'pages']} replace {...rest} /> : <div {...rest} />;
}

interface SearchProps {
  label: string;
  name?: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchBox({ label, name, value, onChange }: SearchProps) {
  // Null while nothing is being typed, so that a change from outside shows at once.
  const [typed, setTyped] = useState<string | null>(null);

  useEffect(() => {
    if (typed === null) return undefined;

    const timer = setTimeout(() => {
      onChange(typed);
      setTyped(null);
    }, TYPING_PAUSE_MS);

    return () => clearTimeout(timer);
  }, [typed, onChange]);

  return (
    <Control name={name} className="search" role="search">
      <Search />
      <input
        type="search"
        name={name}
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={typed ?? value}
        onChange={(event) => setTyped(event.target.value)}
      />
    </Control>
  );
}

interface ChoiceProps<Value> {
  label: string;
  name?: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Choice<Value extends string | number>({
  label,
  name,
  options,
  value,
  onChange,
}: ChoiceProps<Value>) {
  return (
    <Control name={name} className={name ? 'choosing' : 'choosing needs-script'}>
      <div className="choice" role="group" aria-label={label}>
        {options.map(([option, text]) => (
          <button
            key={option}
            type={name ? 'submit' : 'button'}
            name={name}
            value={option}
            aria-pressed={option === value}
            onClick={(event) => {
              event.preventDefault();
              onChange(option);
            }}
          >
            {text}
          </button>
        ))}
      </div>
    </Control>
  );
}
