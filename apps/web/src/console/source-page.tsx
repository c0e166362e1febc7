import type { KindSummary } from '@mannerly/bots';
import { Globe, Pencil } from 'lucide-react';
import { Link } from 'wouter';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { Figures, Licence, PageHead, When } from '../ui/text.tsx';
import { type Entry, valueAt } from './draft.ts';
import { Facts } from './facts.tsx';
import { HeldChanges } from './held-changes.tsx';
import { useKinds } from './kinds.tsx';
import { Mending, Upload } from './mending.tsx';
import { Sentence } from './sentence.tsx';
import { PauseButton, type Source, type SourceSettings, StateBadge, sourcePath } from './source-state.tsx';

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
        <p className="details">
          <Sentence text={problem} />
        </p>
      </>
    ),
  },
  { title: 'Last read', cell: (feed) => <When time={feed.succeededAt} /> },
  { title: 'Last change', cell: (feed) => <When time={feed.changedAt} /> },
  { title: 'Next', cell: (feed) => <When time={feed.dueAt} /> },
];

/** Its addresses as they were typed, where a slip can be seen, and the pages that show its data. */
function Whereabouts({ id, kind, entry }: { id: string; kind: KindSummary; entry: Entry | undefined }) {
  const addresses = kind.addresses.flatMap(({ label, path }) =>
    ([valueAt(entry, path) ?? []].flat() as string[]).map((url) => ({ label, url })),
  );

  return (
    <section className="card row">
      <dl className="addresses">
        {addresses.map(({ label, url }) => (
          <div key={label + url}>
            <dt className="hint">{label}</dt>
            <dd>{url}</dd>
          </div>
        ))}
      </dl>
      {kind.pages.map(({ label, path }) => (
        <Link key={path} className="button" href={path.replace('{id}', encodeURIComponent(id))}>
          {label}
        </Link>
      ))}
    </section>
  );
}

export function SourcePage({ id }: { id: string }) {
  const { format } = useLanguage();
  const answer = useApi<Source>(sourcePath(id), 5);
  const settings = useApi<SourceSettings>(`${sourcePath(id)}/settings`, 5);
  const kind = useKinds().find((each) => each.kind === answer.data?.kind);
  const refresh = () => Promise.all([answer.mutate(), settings.mutate()]);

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
              <span>{kind?.label}</span>
              <span>id {source.id}</span>
              <span>{ORIGINS[source.origin]}</span>
              <Licence licence={source.licence} />
              {source.restricted && <span>Shown only to the admin</span>}
            </p>
          </div>
          <Mending source={source} fix={settings.data?.fix} onDone={refresh} />
          <HeldChanges source={source} onDone={answer.mutate} />
          {settings.data?.upload && <Upload source={source} label={settings.data.upload} onDone={refresh} />}
          {kind && <Whereabouts id={source.id} kind={kind} entry={settings.data?.entry} />}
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
