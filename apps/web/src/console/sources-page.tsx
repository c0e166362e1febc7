import { Plus, SearchX } from 'lucide-react';
import { Link } from 'wouter';
import { usePages, withQuery } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { Choice, SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded, Warning } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { PageHead, When } from '../ui/text.tsx';
import { FirstSteps } from './first-steps.tsx';
import { KindLabel, useKinds } from './kinds.tsx';
import { PauseButton, type Source, StateBadge, needsAttention, sourcePath } from './source-state.tsx';

export function SourcesPage() {
  const { format } = useLanguage();
  const site = useSite().data!;
  const kinds = useKinds();
  const [q, setQuery] = useQueryValue('q');
  const [kind, setKind] = useQueryValue('kind');
  const answer = usePages<{ sources: Source[]; next: string | null }>(
    withQuery('/sources', { q, kind, limit: 200 }),
    15,
  );

  const columns: Column<Source>[] = [
    {
      title: 'Source',
      cell: (source) => (
        <>
          <h3>
            <Link href={`/admin${sourcePath(source.id)}`}>{source.name}</Link>
          </h3>
          <p className="details">
            <KindLabel kind={source.kind} />
            <span>{source.host}</span>
          </p>
        </>
      ),
    },
    {
      title: 'Health',
      cell: (source) => (
        <>
          <StateBadge source={source} />
          <p className="details">
            {source.stuck ?? source.held[0]?.reason ?? source.warning ?? source.lastResult}
          </p>
        </>
      ),
    },
    { title: 'Last visit', cell: (source) => <When time={source.lastVisitAt} /> },
    { title: 'Next visit', cell: (source) => <When time={source.nextVisitAt} /> },
    {
      title: 'Read',
      numeric: true,
      cell: ({ coverage }) => (coverage === null ? null : format.percent(coverage)),
    },
    { title: '', numeric: true, cell: (source) => <PauseButton source={source} onDone={answer.mutate} /> },
  ];

  return (
    <>
      <PageHead title="Sources" lead="Everything the bots read. Those that need attention come first.">
        <Link className="button primary" href="/admin/add">
          <Plus /> Add a source
        </Link>
      </PageHead>
      <Loaded answer={answer}>
        {(pages) => {
          const sources = pages
            .flatMap((page) => page.sources)
            .toSorted((a, b) => +needsAttention(b) - +needsAttention(a));
          if (site.kinds.length === 0 && sources.length === 0)
            return <FirstSteps hasContact={site.hasContact} />;

          return (
            <>
              {!site.hasContact && !site.simulated && (
                <Warning>
                  No contact is set, so no public site is asked anything. Set <code>MANNERLY_CONTACT</code>{' '}
                  and start again.
                </Warning>
              )}
              <div className="row">
                <SearchBox label="Name, id or host" value={q} onChange={setQuery} />
                <Choice
                  label="Kind"
                  options={[['', 'All'], ...kinds.map((each) => [each.kind, each.label] as const)]}
                  value={kind}
                  onChange={setKind}
                />
              </div>
              {sources.length === 0 ? (
                <Empty icon={SearchX} title="No source matches" />
              ) : (
                <div className="card">
                  <Table columns={columns} rows={sources} keyOf={(source) => source.id} />
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </>
  );
}
