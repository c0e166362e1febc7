import { Sprout } from 'lucide-react';
import { Link } from 'wouter';
import { useLanguage } from '../language/language.tsx';
import { Empty } from './states.tsx';
import { useTitle } from './text.tsx';

export function Welcome() {
  const { site } = useLanguage().t;
  useTitle(site.welcome);

  return (
    <Empty icon={Sprout} title={site.welcome} text={site.welcomeText}>
      <Link className="button primary" href="/admin">
        {site.openConsole}
      </Link>
    </Empty>
  );
}
