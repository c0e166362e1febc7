import type { DeliverySummary } from '@mannerly/alerts';
import { CircleCheck, Plus, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { request, useApi } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { Empty, Loaded, Warning } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { Figures, PageHead } from '../ui/text.tsx';
import { FirstSteps } from './first-steps.tsx';
import { ActionButton } from './forms.tsx';
import { Sentence } from './sentence.tsx';
import { SOURCE_COLUMNS } from './source-columns.tsx';
import { STATES, type Source, sourcePath } from './source-state.tsx';

interface Overview {
  states: Partial<Record<Source['state'], number>>;
  troubled: number;
  sources: Source[];
  removed: string[];
}

const REFRESH_SECONDS = 10;

function Errand({
  title,
  href,
  link,
  children,
}: {
  title: string;
  href: string;
  link: string;
  children?: ReactNode;
}) {
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{title}</h2>
        <Link className="button" href={href}>
          {link}
        </Link>
      </div>
      {children}
    </section>
  );
}

function Attention({ overview: { troubled, sources } }: { overview: Overview }) {
  const { format } = useLanguage();
  const asked = useApi<{ requests: unknown[] }>('/merchant-requests', REFRESH_SECONDS);
  const summary = useApi<DeliverySummary>('/deliveries/summary', REFRESH_SECONDS);
  const requests = asked.data?.requests.length ?? 0;
  const { open = [], problems = [] } = summary.data ?? {};
  const dead = open.reduce((sum, { state, count }) => sum + (state === 'dead' ? count : 0), 0);
  const counted = (count: number, one: string, many: string) =>
    `${format.number(count)} ${count === 1 ? one : many}`;

  // All is said to be well only once every answer is in.
  if (troubled + requests + dead + problems.length === 0) {
    return (
      <Loaded answer={asked}>
        {() => (
          <Loaded answer={summary}>
            {() => <Empty icon={CircleCheck} title="Nothing needs attention" />}
          </Loaded>
        )}
      </Loaded>
    );
  }

  return (
    <>
      {troubled > 0 && (
        <Errand
          title={counted(troubled, 'source needs attention', 'sources need attention')}
          href="/admin/sources"
          link="All sources"
        >
          <Table columns={SOURCE_COLUMNS} rows={sources} keyOf={({ id }) => id} />
        </Errand>
      )}
      {requests > 0 && (
        <Errand
          title={counted(requests, 'merchant’s request is waiting', 'merchants’ requests are waiting')}
          href="/admin/merchants"
          link="See the requests"
        />
      )}
      {dead + problems.length > 0 && (
        <Errand
          title={
            dead > 0
              ? counted(dead, 'delivery has failed', 'deliveries have failed')
              : 'Alerts are not arriving'
          }
          href="/admin/deliveries"
          link="See the deliveries"
        >
          {problems.map((problem) => (
            <Warning key={problem}>
              <Sentence text={problem} />
            </Warning>
          ))}
        </Errand>
      )}
    </>
  );
}

export function OverviewPage() {
  const { format } = useLanguage();
  const site = useSite();
  const { kinds, hasContact, simulated } = site.data!;
  const answer = useApi<Overview>('/overview', REFRESH_SECONDS);
  const restore = (id: string) =>
    request('DELETE', `${sourcePath(id)}/override`).then(() => Promise.all([answer.mutate(), site.mutate()]));

  return (
    <>
      <PageHead title="Overview">
        <Link className="button" href="/admin/operator">
          <UserRound /> Who runs the bots
        </Link>
        <Link className="button primary" href="/admin/add">
          <Plus /> Add a source
        </Link>
      </PageHead>
      <Loaded answer={answer}>
        {(overview) => (
          <>
            {kinds.length === 0 && <FirstSteps hasContact={hasContact} />}
            {kinds.length > 0 && !hasContact && !simulated && (
              <Warning>
                No contact is set, so no public site is asked anything. Set <code>MANNERLY_CONTACT</code> and
                start again.
              </Warning>
            )}
            <Attention overview={overview} />
            <Figures
              figures={Object.entries(STATES).flatMap(([state, [label]]): [string, string][] => {
                const count = overview.states[state as Source['state']];

                return count ? [[label, format.number(count)]] : [];
              })}
            />
            {overview.removed.map((id) => (
              <section key={id} className="card row">
                <p className="grow">
                  You removed <b>{id}</b>. It is still in sources.yaml, and is not read.
                </p>
                <ActionButton action={() => restore(id)}>
                  Bring it back <span className="unseen">{id}</span>
                </ActionButton>
              </section>
            ))}
          </>
        )}
      </Loaded>
    </>
  );
}
