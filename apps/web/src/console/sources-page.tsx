import { Plus, SearchX } from 'lucide-react';
import { Link } from 'wouter';
import { usePages, withQuery } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';
import { Choice, SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { PageHead } from '../ui/text.tsx';
import { FirstSteps } from './first-steps.tsx';
import { useKinds } from './kinds.tsx';
import { SOURCE_COLUMNS } from './source-columns.tsx';
import { PauseButton, type Source, needsAttention } from './source-state.tsx';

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
    ...SOURCE_COLUMNS,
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
