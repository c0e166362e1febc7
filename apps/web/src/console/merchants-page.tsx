import type { MerchantRequest, RequestDecision } from '@mannerly/merchants';
import { Check, Store, X } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { type Json, request, useAction, useApi } from '../api/client.ts';
import { Empty, Loaded, Warning } from '../ui/states.tsx';
import { OutsideLink, PageHead, When } from '../ui/text.tsx';
import { Field, Problem } from './forms.tsx';

type Asked = Json<MerchantRequest>;

const KINDS: Record<Asked['kind'], { asks: string; effect: string }> = {
  feed: {
    asks: 'names a feed',
    effect: 'Approving lists the shop from this feed, in place of a crawl or an earlier feed.',
  },
  sitemap: {
    asks: 'names a sitemap',
    effect: 'Approving crawls the shop’s products from this sitemap.',
  },
  resume: {
    asks: 'asks us to come back',
    effect: 'Approving lifts the stop. Its robots.txt has not been read since we stopped.',
  },
};

function RequestCard({ asked, onDone }: { asked: Asked; onDone: () => Promise<unknown> }) {
  const { busy, error, run } = useAction();
  const [note, setNote] = useState('');
  const [currency, setCurrency] = useState('');
  const { asks, effect } = KINDS[asked.kind];

  function decide(decision: RequestDecision['decision']) {
    run(() =>
      request('POST', `/merchant-requests/${asked.id}`, { decision, note, currency }).finally(
        () => void onDone(),
      ),
    );
  }

  return (
    <section className="card stack">
      <h2>
        <Link href={`/admin/hosts/${asked.host}`}>{asked.host}</Link> {asks}
      </h2>
      {asked.url && (
        <p>
          <OutsideLink href={asked.url}>{asked.url}</OutsideLink>
        </p>
      )}
      {asked.provedAt ? (
        <p className="hint">
          Asked <When time={asked.askedAt} />. Their code was last seen in robots.txt{' '}
          <When time={asked.provedAt} />. {effect}
        </p>
      ) : (
        <Warning>Their code has left robots.txt, so this cannot be approved.</Warning>
      )}
      {asked.kind === 'feed' && (
        <Field
          label="Currency (optional)"
          hint="For a feed that names none, such as Shopify’s."
          value={currency}
          maxLength={3}
          onChange={(event) => setCurrency(event.target.value)}
        />
      )}
      <Field
        label="A note for the merchant (optional)"
        value={note}
        maxLength={500}
        onChange={(event) => setNote(event.target.value)}
      />
      <div className="row">
        <button className="primary" disabled={busy} onClick={() => decide('approve')}>
          <Check /> Approve
        </button>
        <button disabled={busy} onClick={() => decide('decline')}>
          <X /> Decline
        </button>
      </div>
      <Problem error={error} />
    </section>
  );
}

export function MerchantsPage() {
  const answer = useApi<{ requests: Asked[] }>('/merchant-requests', 30);

  return (
    <>
      <PageHead
        title="Merchants"
        lead="Requests from shop owners who have proved, with a code in robots.txt, that the shop is theirs."
      />
      <Loaded answer={answer}>
        {({ requests }) =>
          requests.length > 0 ? (
            requests.map((asked) => <RequestCard key={asked.id} asked={asked} onDone={answer.mutate} />)
          ) : (
            <Empty icon={Store} title="No request is waiting" />
          )
        }
      </Loaded>
    </>
  );
}
