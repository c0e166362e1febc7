import type { ComponentProps } from 'react';
import { useLocation, useSearchParams } from 'wouter';

interface Props extends Omit<ComponentProps<'form'>, 'onSubmit' | 'action'> {
  /** The address's parameters that the form sets or drops. It keeps all others. */
  sets: string[];
  /** Another page to lead to, which keeps only the language. */
  action?: string;
  /** Changes this page in place: Back skips the change, and the page does not scroll. */
  replace?: boolean;
}

/** A form whose values go into the address. It works with no script, and with one it loads no new document. */
export function AddressForm({ sets, action, replace, children, ...rest }: Props) {
  const [path, navigate] = useLocation();
  const [params] = useSearchParams();
  const kept = [...params].filter(([name]) => (action ? name === 'lang' : !sets.includes(name)));

  return (
    <form
      {...rest}
      action={action}
      onSubmit={(event) => {
        event.preventDefault();
        const fields = [...new FormData(event.currentTarget, event.nativeEvent.submitter)];
        const query = String(new URLSearchParams(fields.filter(([, value]) => value) as string[][]));

        navigate(`${action ?? path}${query && `?${query}`}`, { replace });
      }}
    >
      {children}
      {kept.map(([name, value], index) => (
        <input key={index} type="hidden" name={name} value={value} />
      ))}
    </form>
  );
}
