import type { Delivery, DeliverySummary, Replay } from '@mannerly/alerts';
import { MailCheck, RotateCw } from 'lucide-react';
import { useState } from 'react';
import { type Json, request, useAction, useApi, usePages } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Choice } from '../ui/controls.tsx';
import { Empty, Loaded, Warning } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { Figures, PageHead, When } from '../ui/text.tsx';
import { Problem } from './forms.tsx';
import { Sentence } from './sentence.tsx';
import { WebhooksTable } from './webhooks-table.tsx';

type Row = Json<Delivery>;

const STATES = { dead: 'Failed', retrying: 'Retrying', waiting: 'Waiting' };
const NONE = {
  dead: 'No delivery has failed',
  retrying: 'Nothing is being retried',
  waiting: 'Nothing is waiting',
};

interface SentNow {
  due: number;
  paused: number;
}

const RESULTS: Record<keyof Replay | keyof SentNow, (count: string) => string> = {
  replayed: (count) => `Being sent again: ${count}.`,
  replaced: (count) => `Dropped, because a newer state of the same thing has already gone: ${count}.`,
  expired: (count) => `Dropped, because the push is too old to be news: ${count}.`,
  due: (count) => `Being sent now: ${count}.`,
  paused: (count) => `Still waiting, because the receiver asked for a pause: ${count}.`,
};

export function DeliveriesPage() {
  const { format } = useLanguage();
  const { busy, error, run } = useAction();
  const [state, setState] = useState<Row['state']>('dead');
  const [result, setResult] = useState('');
  const summary = useApi<DeliverySummary>('/deliveries/summary', 5);
  const answer = usePages<{ deliveries: Row[]; next: string | null }>(`/deliveries?state=${state}`, 5);

  const { open = [], totals = [], problems = [] } = summary.data ?? {};
  const countOf = (wanted: string) =>
    open.reduce((sum, each) => sum + (each.state === wanted ? each.count : 0), 0);
  const delivered = totals.reduce((sum, each) => sum + (each.outcome === 'delivered' ? each.total : 0), 0);
  const states = Object.entries(STATES) as [Row['state'], string][];

  function send(how: 'replay' | 'send-now', which: object) {
    run(async () => {
      setResult('');
      const counts = await request<Replay | SentNow>('POST', `/deliveries/${how}`, which);
      const sentences = (Object.entries(counts) as [keyof typeof RESULTS, number][])
        .filter(([, count]) => count > 0)
        .map(([name, count]) => RESULTS[name](format.number(count)));

      setResult(sentences.join(' ') || 'Nothing was left to send.');
      await Promise.all([answer.mutate(), summary.mutate()]);
    });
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
    { title: 'Problem', cell: ({ problem }) => problem && <Sentence text={problem} /> },
    { title: 'Tries', numeric: true, cell: (row) => row.attempts },
  ];
  const nextTry: Column<Row> = {
    title: 'Next try',
    numeric: true,
    cell: ({ dueAt }) => <When time={dueAt} />,
  };
  const button = (how: 'replay' | 'send-now', label: string): Column<Row> => ({
    title: '',
    numeric: true,
    cell: ({ eventId, subscriptionId }) => (
      <button onClick={() => send(how, { eventId, subscriptionId })}>{label}</button>
    ),
  });
  const lastColumns = {
    dead: [button('replay', 'Send again')],
    retrying: [nextTry, button('send-now', 'Send now')],
    waiting: [nextTry],
  };

  return (
    <>
      <PageHead title="Deliveries" lead="Pushes and webhook calls that have not arrived.">
        {countOf('dead') > 0 && (
          <button aria-busy={busy} onClick={() => send('replay', {})}>
            <RotateCw /> Send all failed again
          </button>
        )}
      </PageHead>
      <Problem error={error} />
      {problems.map((problem) => (
        <Warning key={problem}>
          <Sentence text={problem} />
        </Warning>
      ))}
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
      {result && <p role="status">{result}</p>}
      <Loaded answer={answer}>
        {(pages) =>
          pages[0]?.deliveries.length ? (
            <div className="card">
              <Table
                columns={[...columns, ...lastColumns[state]]}
                rows={pages.flatMap((page) => page.deliveries)}
                keyOf={(row) => row.eventId + row.subscriptionId}
              />
            </div>
          ) : (
            <Empty icon={MailCheck} title={NONE[state]} />
          )
        }
      </Loaded>
      <WebhooksTable />
    </>
  );
}
