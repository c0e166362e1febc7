import { Globe, Pencil } from 'lucide-react';
import { Link, useParams } from 'wouter';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Loaded, Warning } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { Figures, Licence, PageHead, When } from '../ui/text.tsx';
import { Facts } from './facts.tsx';
import { HeldChanges } from './held-changes.tsx';
import { KindLabel } from './kinds.tsx';
import { PauseButton, type Source, StateBadge, sourcePath } from './source-state.tsx';

const ORIGINS = {
  file: 'From sources.yaml',
  cli: 'Added by a command',
  api: 'Added in the console',
  demo: 'Simulated',
};

const FEED_COLUMNS: Column<Source['feeds'][number]>[] = [
  {
    title: 'Feed',
    cell: ({ role, url }) => (
      <>
        <h3>{role}</h3>
        <p className="details">{url}</p>
      </>
    ),
  },
  {
    title: 'Last result',
    cell: ({ outcome, problem }) => (
      <>
        {outcome ?? '–'}
        <p className="details">{problem}</p>
      </>
    ),
  },
  { title: 'Last read', cell: (feed) => <When time={feed.succeededAt} /> },
  { title: 'Last change', cell: (feed) => <When time={feed.changedAt} /> },
  { title: 'Next', cell: (feed) => <When time={feed.dueAt} /> },
];

export function SourcePage() {
  const { format } = useLanguage();
  const { id = '' } = useParams();
  const answer = useApi<Source>(sourcePath(id), 5);

  return (
    <Loaded answer={answer}>
      {(source) => (
        <>
          <PageHead title={source.name}>
            <Link className="button" href={`/admin/hosts/${source.host}`}>
              <Globe /> Our conduct there
            </Link>
            <Link className="button" href={`/admin${sourcePath(source.id)}/edit`}>
              <Pencil /> Edit
            </Link>
            <PauseButton source={source} onDone={answer.mutate} />
          </PageHead>
          <div className="row">
            <StateBadge source={source} />
            <p className="details">
              {source.lastResult && <span>Last result: {source.lastResult}</span>}
              {source.quiet && source.dataAt && (
                <span>
                  Its data is from <When time={source.dataAt} />
                </span>
              )}
              <KindLabel kind={source.kind} />
              <span>id {source.id}</span>
              <span>{ORIGINS[source.origin]}</span>
              <Licence licence={source.licence} />
              {source.restricted && <span>Shown only to the admin</span>}
            </p>
          </div>
          {source.stuck && (
            <Warning tone={source.state === 'failing' ? 'bad' : 'warn'}>
              <b>Why it yields nothing:</b> {source.stuck}
            </Warning>
          )}
          {source.warning && <Warning>{source.warning}</Warning>}
          <HeldChanges source={source} onDone={answer.mutate} />
          <Figures
            figures={[
              ['Last visit', <When key="last" time={source.lastVisitAt} />],
              ['Next visit', <When key="next" time={source.nextVisitAt} />],
              ['Read so far', source.coverage === null ? null : format.percent(source.coverage)],
              ['A full cycle takes', source.cycleSeconds === null ? null : format.span(source.cycleSeconds)],
            ]}
          />
          {source.feeds.length > 0 && (
            <div className="card">
              <Table columns={FEED_COLUMNS} rows={source.feeds} />
            </div>
          )}
          <div className="thirds">
            <Facts title="details" facts={source.details} />
          </div>
        </>
      )}
    </Loaded>
  );
}
