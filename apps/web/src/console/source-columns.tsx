import { Link } from 'wouter';
import type { Column } from '../ui/table.tsx';
import { When } from '../ui/text.tsx';
import { KindLabel } from './kinds.tsx';
import { Sentence } from './sentence.tsx';
import { type Source, StateBadge, sourcePath } from './source-state.tsx';

/** What every list of sources shows. */
export const SOURCE_COLUMNS: Column<Source>[] = [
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
          <Sentence
            text={
              source.stuck ?? source.held[0]?.reason ?? source.warning ?? source.waitsFor ?? source.lastResult
            }
          />
        </p>
      </>
    ),
  },
  { title: 'Last visit', cell: (source) => <When time={source.lastVisitAt} /> },
  { title: 'Next visit', cell: (source) => <When time={source.nextVisitAt} /> },
];
