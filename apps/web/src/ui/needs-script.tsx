import { Link } from 'wouter';
import { useLanguage } from '../language/language.tsx';
import { Loading } from './states.tsx';
import { PageHead } from './text.tsx';

export function NeedsScript() {
  return <p className="without-script no-data">{useLanguage().t.site.needsScript}</p>;
}

export function MapWithoutScript() {
  const { nav } = useLanguage().t;

  return (
    <>
      <div className="needs-script">
        <Loading />
      </div>
      <div className="without-script">
        <PageHead title={nav.map}>
          <Link className="button" href="/lines">
            {nav.lines}
          </Link>
        </PageHead>
        <NeedsScript />
      </div>
    </>
  );
}
