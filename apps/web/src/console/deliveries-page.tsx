import type { Delivery, DeliverySummary } from '@mannerly/alerts';
import { MailCheck, RotateCw } from 'lucide-react';
import { useState } from 'react';
import { type Json, request, useAction, useApi, usePages } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Choice } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { Figures, PageHead, When } from '../ui/text.tsx';
import { Problem } from './forms.tsx';

type Row = Json<Delivery>;

const STATES = { dead: 'Failed', retrying: 'Retrying', waiting: 'Waiting' };
const NONE = {
  dead: 'No delivery has failed',
  retrying: 'Nothing is being retried',
  waiting: 'Nothing is waiting',
};

export function DeliveriesPage() {
  const { format } = useLanguage();
  const { busy, error, run } = useAction();
  const [state, setState] = useState<Row['state']>('dead');
  const summary = useApi<DeliverySummary>('/deliveries/summary', 5);
  const answer = usePages<{ deliveries: Row[]; next: string | null }>(`/deliveries?state=${state}`, 5);

  const { open = [], totals = [] } = summary.data ?? {};
  const countOf = (wanted: string) =>
    open.reduce((sum, each) => sum + (each.state === wanted ? each.count : 0), 0);
  const delivered = totals.reduce((sum, each) => sum + (each.outcome === 'delivered' ? each.total : 0), 0);
  const states = Object.entries(STATES) as [Row['state'], string][];

  function replay(which: object) {
    run(() =>
      request('POST', '/deliveries/replay', which).then(() =>
        Promise.all([answer.mutate(), summary.mutate()]),
      ),
    );
  }

  const columns: Column<Row>[] = [
    {
      title: 'Alert',
      cell: ({ title, type, action, createdAt }) => (
        <>
          <h3>{title}</h3>
          <p className="details">
            <span>
              {type}, {action}
            </span>
            <span>
              <When time={createdAt} />
            </span>
          </p>
        </>
      ),
    },
    { title: 'To', cell: (row) => row.receiver },
    { title: 'Problem', cell: (row) => row.problem },
    { title: 'Tries', numeric: true, cell: (row) => row.attempts },
    {
      title: state === 'dead' ? '' : 'Next try',
      numeric: true,
      cell: ({ dueAt, eventId, subscriptionId }) =>
        dueAt ? (
          <When time={dueAt} />
        ) : (
          <button onClick={() => replay({ eventId, subscriptionId })}>Send again</button>
        ),
    },
  ];

  return (
    <>
      <PageHead title="Deliveries" lead="Pushes and webhook calls that have not arrived.">
        {countOf('dead') > 0 && (
          <button aria-busy={busy} onClick={() => replay({})}>
            <RotateCw /> Send all failed again
          </button>
        )}
      </PageHead>
      <Problem error={error} />
      <Figures
        figures={[
          ['Delivered in all', summary.data && format.number(delivered)],
          ...states.map(([each, label]): [string, string | undefined] => [
            label,
            summary.data && format.number(countOf(each)),
          ]),
        ]}
      />
      <Choice label="Show" options={states} value={state} onChange={setState} />
      <Loaded answer={answer}>
        {(pages) =>
          pages[0]?.deliveries.length ? (
            <div className="card">
              <Table
                columns={columns}
                rows={pages.flatMap((page) => page.deliveries)}
                keyOf={(row) => row.eventId + row.subscriptionId}
              />
            </div>
          ) : (
            <Empty icon={MailCheck} title={NONE[state]} />
          )
        }
      </Loaded>
    </>
  );
}
