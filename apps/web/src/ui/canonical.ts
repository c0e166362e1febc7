import { useLocation } from 'wouter';
import { useReport } from '../api/served.ts';

/** Has the server send an old id or an old name on to `canonical`. The `bare` address, with no name, stays as it is. */
export function useCanonicalPath(canonical: string, bare: string): void {
  const [path] = useLocation();
  const report = useReport();

  if (path !== canonical && path !== bare) report?.moveTo(canonical);
}
