import { CloudOff, Compass, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Answer, ApiError } from '../api/client.ts';
import { useReport } from '../api/served.ts';
import { useLanguage } from '../language/language.tsx';
import { AddressForm } from './address-form.tsx';
import { useTitle } from './text.tsx';

export function Empty(props: { icon: LucideIcon; title: string; text?: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <props.icon />
      <h2>{props.title}</h2>
      {props.text && <p>{props.text}</p>}
      {props.children}
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label={useLanguage().t.state.loading}>
      <div />
      <div />
      <div />
    </div>
  );
}

export function NotFound() {
  const { state } = useLanguage().t;
  useReport()?.fail(404);
  useTitle(state.missing);

  return (
    <Empty icon={Compass} title={state.missing} text={state.missingText}>
      <Link className="button" href="/">
        {state.home}
      </Link>
    </Empty>
  );
}

export function Failed({ reason, retry }: { reason?: string; retry: () => void }) {
  const { state } = useLanguage().t;
  useReport()?.fail(503);

  return (
    <Empty icon={CloudOff} title={state.failed} text={reason ?? state.failedText}>
      <button className="needs-script" onClick={retry}>
        {state.retry}
      </button>
    </Empty>
  );
}

export function Warning({ children, tone = 'warn' }: { children: ReactNode; tone?: 'warn' | 'bad' }) {
  return (
    <p className={`warning ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <TriangleAlert />
      <span>{children}</span>
    </p>
  );
}

/** Shows an answer once it is there, and until then that it is loading or why it failed. */
export function Loaded<T>({ answer, children }: { answer: Answer<T>; children: (data: T) => ReactNode }) {
  const { state } = useLanguage().t;
  const { data, error } = answer;
  const status = error instanceof ApiError ? error.status : null;

  if (status === 404 || status === 400) return <NotFound />;

  if (data !== undefined) {
    return (
      <>
        {error && <Warning>{state.outdated}</Warning>}
        {children(data)}
        {answer.more && (
          <AddressForm className="more" sets={['pages']} replace>
            <button name="pages" value={(answer.pageCount ?? 1) + 1} onClick={answer.more}>
              {state.more}
            </button>
          </AddressForm>
        )}
      </>
    );
  }

  if (!error) return <Loading />;

  return <Failed reason={status ? error.message : undefined} retry={() => void answer.mutate()} />;
}
