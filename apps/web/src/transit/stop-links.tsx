import type { Stop } from '@mannerly/transit';
import { useMemo } from 'react';
import { Link } from 'wouter';
import { withQuery } from '../api/client.ts';
import { store, useStored } from '../api/stored.ts';
import { LineBadge } from './line-badge.tsx';

export type ListedStop = Pick<Stop, 'source' | 'id' | 'name' | 'lines'> & { note?: string };

const FAVOURITES = 'favourite stops';
const MOST_BADGES = 12;

/** The id travels in the query, because it may hold any character. */
export function stopPath(source: string, id: string): string {
  return withQuery(`/stops/${encodeURIComponent(source)}`, { id });
}

/** They are kept on the device, and the server never hears of them. */
export function useFavourites() {
  const text = useStored(FAVOURITES);
  const favourites = useMemo(() => JSON.parse(text ?? '[]') as ListedStop[], [text]);
  const without = (stop: ListedStop) =>
    favourites.filter(({ source, id }) => source !== stop.source || id !== stop.id);
  const isFavourite = (stop: ListedStop) => without(stop).length < favourites.length;

  return {
    favourites,
    isFavourite,
    toggle: (stop: ListedStop) =>
      store(FAVOURITES, isFavourite(stop) ? without(stop) : [...favourites, stop]),
  };
}

/** A station stands for its platforms. */
export function withoutPlatforms(stops: Stop[]): Stop[] {
  const listed = new Set(stops.map(({ source, id }) => stopPath(source, id)));

  return stops.filter(({ source, parentId }) => parentId === null || !listed.has(stopPath(source, parentId)));
}

export function StopList({ title, stops }: { title: string; stops: ListedStop[] }) {
  return (
    <section className="stack">
      <h2>{title}</h2>
      <ul className="card list" aria-label={title}>
        {stops.map(({ source, id, name, lines, note }) => (
          <li key={stopPath(source, id)} className="stop-row">
            <h3>
              <Link className="covering" href={stopPath(source, id)}>
                {name}
              </Link>
            </h3>
            <p className="details">{note}</p>
            <p className="chips">
              {lines.slice(0, MOST_BADGES).map((line) => (
                <LineBadge key={line.id} name={line.name} />
              ))}
              {lines.length > MOST_BADGES && '…'}
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
