import { lazy } from 'react';
import { CrashGuard } from '../ui/crash-guard.tsx';
import { MapWithoutScript } from '../ui/needs-script.tsx';

// The server does not draw it: it is large, and of no use without a script.
const MapPage = import.meta.env.SSR
  ? MapWithoutScript
  : lazy(async () => ({ default: (await import('./map-page.tsx')).MapPage }));

/** If the map's code cannot be fetched, only this page fails. */
export function LazyMapPage() {
  return (
    <CrashGuard>
      <MapPage />
    </CrashGuard>
  );
}
