import { request, useAction } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { PageHead } from '../ui/text.tsx';
import { Field, Form, Problem } from './forms.tsx';

export function SignIn() {
  const { mutate } = useSite();
  const { busy, error, run } = useAction();

  return (
    <Form
      className="card stack sign-in"
      onSend={(valueOf) =>
        run(() => request('POST', '/session', { token: valueOf('token') }).then(() => mutate()))
      }
    >
      <PageHead title="Console" lead="For whoever runs this site." />
      <Field
        label="Admin token"
        name="token"
        type="password"
        autoComplete="current-password"
        required
        autoFocus
      />
      <Problem error={error} />
      <button className="primary" aria-busy={busy}>
        Sign in
      </button>
      <p className="hint">
        <code>mannerly token</code> prints it.
      </p>
    </Form>
  );
}
