import type { Credit, Stop } from '@mannerly/transit';
import { MapPinOff } from 'lucide-react';
import { usePages, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { NearMe } from './near-me.tsx';
import { Credits } from './operators.tsx';
import { StopList, useFavourites, withoutPlatforms } from './stop-links.tsx';

export function StopsPage() {
  const { t } = useLanguage();
  const [q, setQuery] = useQueryValue('q');
  const { favourites } = useFavourites();
  const answer = usePages<{ stops: Stop[]; sources: Credit[]; next: string | null }>(
    withQuery('/stops', { q, limit: 30 }),
  );
  const sources = answer.data?.[0]?.sources ?? [];
  const noteOf = (stop: Stop) =>
    sources.length > 1 ? sources.find(({ id }) => id === stop.source)?.operator : undefined;

  return (
    <div className="column">
      <PageHead title={t.stops.title} lead={t.stops.lead} />
      <SearchBox name="q" label={t.stops.search} value={q} onChange={setQuery} />
      {!q && <NearMe />}
      {!q && favourites.length > 0 && <StopList title={t.stops.favourites} stops={favourites} />}
      <Loaded answer={answer}>
        {(pages) => {
          const stops = withoutPlatforms(pages.flatMap((page) => page.stops));
          if (stops.length === 0) return <Empty icon={MapPinOff} title={t.stops.none} />;

          return (
            <StopList title={t.stops.title} stops={stops.map((stop) => ({ ...stop, note: noteOf(stop) }))} />
          );
        }}
      </Loaded>
      <Credits sources={sources} />
    </div>
  );
}
