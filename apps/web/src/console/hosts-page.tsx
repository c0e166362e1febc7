import { Globe } from 'lucide-react';
import { Link } from 'wouter';
import type { HostSummary } from '../api/answers.ts';
import { usePages, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { Badge, PageHead } from '../ui/text.tsx';

export function HostsPage() {
  const { format } = useLanguage();
  const [q, setQuery] = useQueryValue('q');
  const answer = usePages<{ hosts: HostSummary[]; next: string | null }>(withQuery('/hosts', { q }), 30);

  const columns: Column<HostSummary>[] = [
    {
      title: 'Host',
      cell: ({ host }) => (
        <h3>
          <Link href={`/admin/hosts/${host}`}>{host}</Link>
        </h3>
      ),
    },
    {
      title: 'Limits',
      cell: ({ stopped, delayMs, excluded, closedUntil }) => (
        <div className="chips">
          {stopped && <Badge tone="bad">Stopped</Badge>}
          {closedUntil && <Badge tone="warn">Backing off until {format.moment(closedUntil)}</Badge>}
          {delayMs > 0 && <Badge tone="warn">One request in {format.span(delayMs / 1000)}</Badge>}
          {excluded.length > 0 && <Badge tone="warn">{excluded.length} excluded</Badge>}
          {!(stopped || closedUntil || delayMs || excluded.length) && <Badge tone="plain">The usual</Badge>}
        </div>
      ),
    },
    { title: 'Requests in 24 hours', numeric: true, cell: (host) => format.number(host.requests) },
  ];

  return (
    <>
      <PageHead
        title="Hosts"
        lead="Has a site’s owner written? Find the host, see how we behaved there, and slow or stop the bots."
      />
      <SearchBox label="Host, or paste any address on it" value={q} onChange={setQuery} />
      <Loaded answer={answer}>
        {(pages) =>
          pages[0]?.hosts.length ? (
            <div className="card">
              <Table columns={columns} rows={pages.flatMap((page) => page.hosts)} keyOf={(row) => row.host} />
            </div>
          ) : (
            <Empty
              icon={Globe}
              title={q ? 'The bots have never visited such a host' : 'No host has been visited yet'}
            />
          )
        }
      </Loaded>
    </>
  );
}
