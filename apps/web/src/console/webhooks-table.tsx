import type { Subscription } from '@mannerly/alerts';
import { useState } from 'react';
import { type Json, request, useAction, useApi } from '../api/client.ts';
import { type Column, Table } from '../ui/table.tsx';
import { Badge, When } from '../ui/text.tsx';
import { Problem } from './forms.tsx';

type Webhook = Json<Subscription>;

function GeneratedSecret({ id }: { id: string }) {
  const { busy, error, run } = useAction();
  const [secret, setSecret] = useState<string>();
  const show = () =>
    request<{ secret: string }>('GET', `/subscriptions/${id}/secret`).then((answer) =>
      setSecret(answer.secret),
    );

  return secret ? (
    <code>{secret}</code>
  ) : (
    <>
      <button aria-busy={busy} onClick={() => run(show)}>
        Show secret
      </button>
      <Problem error={error} />
    </>
  );
}

const COLUMNS: Column<Webhook>[] = [
  { title: 'Webhook', cell: ({ receiver }) => receiver.replace('webhook ', '') },
  { title: 'Events', cell: ({ events }) => events.join(', ') },
  {
    title: 'Topics',
    cell: ({ topics }) => topics.map(({ topic }) => (topic === '*' ? 'All' : topic)).join(', '),
  },
  { title: 'Added', cell: ({ createdAt }) => <When time={createdAt} /> },
  {
    title: 'State',
    cell: ({ offReason }) => <Badge tone={offReason ? 'bad' : 'good'}>{offReason ? 'Off' : 'On'}</Badge>,
  },
  {
    title: 'Signed with',
    cell: ({ id, hasGeneratedSecret }) =>
      hasGeneratedSecret ? <GeneratedSecret id={id} /> : 'Its own secret',
  },
];

export function WebhooksTable() {
  const webhooks = useApi<{ subscriptions: Webhook[] }>('/subscriptions?channel=webhook&limit=500', 5).data
    ?.subscriptions;
  if (!webhooks?.length) return null;

  return (
    <section className="card stack">
      <h2>Webhooks</h2>
      <Table columns={COLUMNS} rows={webhooks} keyOf={({ id }) => id} />
    </section>
  );
}
