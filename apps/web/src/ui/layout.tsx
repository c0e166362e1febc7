import { Bell, Map, MapPin, Megaphone, Route, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { FollowWarning } from '../alerts/follow-warning.tsx';
import { useSite } from '../api/site.ts';
import { LANGUAGES, useLanguage } from '../language/language.tsx';
import { ProductSearch } from '../shop/product-search.tsx';
import { AddressForm } from './address-form.tsx';
import { useQueryValue } from './controls.tsx';
import { Frame } from './frame.tsx';

const SHOPPING = /^\/(products|search|categories|brands|stores)/;

export function Layout({ children }: { children: ReactNode }) {
  const { t, language } = useLanguage();
  const kinds = useSite().data?.kinds ?? [];
  const [path] = useLocation();
  const [q] = useQueryValue('q');
  // The front page has a larger box of its own.
  const isShopping = path === '/' ? q !== '' : SHOPPING.test(path);
  const hasTransit = kinds.includes('transit');

  const tabs = [
    kinds.includes('store') && { href: '/', label: t.nav.prices, icon: Tag, also: SHOPPING },
    (hasTransit || kinds.includes('notices')) && { href: '/notices', label: t.nav.notices, icon: Megaphone },
    hasTransit && { href: '/stops', label: t.stops.title, icon: MapPin, also: /^\/stops/ },
    hasTransit && { href: '/map', label: t.nav.map, icon: Map },
    hasTransit && { href: '/lines', label: t.nav.lines, icon: Route, also: /^\/lines/ },
    kinds.length > 0 && { href: '/alerts', label: t.nav.alerts, icon: Bell },
  ].filter((tab) => tab !== false);

  const languages = (
    <AddressForm className="row" sets={['lang']} replace>
      <select
        name="lang"
        aria-label={t.site.language}
        value={language}
        onChange={(event) => event.target.form?.requestSubmit()}
      >
        {Object.entries(LANGUAGES).map(([code, words]) => (
          <option key={code} value={code} lang={code}>
            {words.name}
          </option>
        ))}
      </select>
      <button className="without-script quiet">{t.site.apply}</button>
    </AddressForm>
  );

  const footer = (
    <>
      <a href={`/bot?lang=${language}`}>{t.site.bots}</a>
      {kinds.includes('store') && <a href={`/merchants?lang=${language}`}>{t.site.merchants}</a>}
      <a href="/api/openapi.json">API</a>
      <Link href="/admin">{t.site.console}</Link>
    </>
  );

  return (
    <Frame
      tabs={tabs}
      search={isShopping && <ProductSearch key={`${path}?${q}`} query={q} />}
      corner={languages}
      footer={footer}
    >
      <FollowWarning />
      {children}
    </Frame>
  );
}
