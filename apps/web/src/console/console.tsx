import { Combine, Database, Gauge, Globe, ListChecks, LogOut, Send, Store } from 'lucide-react';
import { useEffect } from 'react';
import { Link, Route, Switch } from 'wouter';
import { request } from '../api/client.ts';
import { useSite } from '../api/site.ts';
import { InEnglish } from '../language/language.tsx';
import { useQueryValue } from '../ui/controls.tsx';
import { Frame } from '../ui/frame.tsx';
import { Loaded, NotFound } from '../ui/states.tsx';
import { AddSourcePage } from './add-source-page.tsx';
import { CategoriesPage, CategoryPage } from './categories-page.tsx';
import { ClicksPage } from './clicks-page.tsx';
import { DeliveriesPage } from './deliveries-page.tsx';
import { EditSourcePage } from './edit-source-page.tsx';
import { HostPage } from './host-page.tsx';
import { HostsPage } from './hosts-page.tsx';
import { MerchantsPage } from './merchants-page.tsx';
import { OperatorPage } from './operator-page.tsx';
import { OverviewPage } from './overview-page.tsx';
import { ProductsPage } from './products-page.tsx';
import { RegroupPage } from './regroup-page.tsx';
import { SignIn } from './sign-in.tsx';
import { SourcePage } from './source-page.tsx';
import { SourcesPage } from './sources-page.tsx';

const TABS = [
  { href: '/admin', label: 'Overview', icon: Gauge, also: /^\/admin\/operator/ },
  { href: '/admin/sources', label: 'Sources', icon: Database, also: /^\/admin\/(sources|add)/ },
  { href: '/admin/hosts', label: 'Hosts', icon: Globe, also: /^\/admin\/hosts/ },
  { href: '/admin/merchants', label: 'Merchants', icon: Store },
  { href: '/admin/deliveries', label: 'Deliveries', icon: Send },
  {
    href: '/admin/products',
    label: 'Products',
    icon: Combine,
    also: /^\/admin\/(products|categories|clicks)/,
  },
];

async function signOut(): Promise<void> {
  // A fresh document, so that nothing the admin was shown stays in memory.
  await request('DELETE', '/session').finally(() => location.assign('/admin'));
}

export function Console() {
  const site = useSite();
  const isAdmin = site.data?.admin;
  const [then] = useQueryValue('then');

  useEffect(() => {
    if (isAdmin && then === 'queues') location.replace('/queues');
  }, [isAdmin, then]);

  const corner = isAdmin && (
    <>
      <a className="button quiet" href="/queues">
        <ListChecks /> Queues
      </a>
      <button className="quiet" aria-label="Sign out" title="Sign out" onClick={() => void signOut()}>
        <LogOut />
      </button>
    </>
  );

  const footer = (
    <>
      <Link href="/">Public pages</Link>
      <a href="/bot">For site owners</a>
      <a href="/api/openapi.json">API</a>
      {isAdmin && <a href="/metrics">Metrics</a>}
    </>
  );

  const pages = (
    <Switch>
      <Route path="/admin" component={OverviewPage} />
      <Route path="/admin/operator" component={OperatorPage} />
      <Route path="/admin/sources" component={SourcesPage} />
      <Route path="/admin/add" component={AddSourcePage} />
      <Route path="/admin/sources/:id">{({ id }) => <SourcePage key={id} id={id} />}</Route>
      <Route path="/admin/sources/:id/edit">{({ id }) => <EditSourcePage key={id} id={id} />}</Route>
      <Route path="/admin/hosts" component={HostsPage} />
      <Route path="/admin/hosts/:host">{({ host }) => <HostPage key={host} host={host} />}</Route>
      <Route path="/admin/merchants" component={MerchantsPage} />
      <Route path="/admin/deliveries" component={DeliveriesPage} />
      <Route path="/admin/products" component={ProductsPage} />
      <Route path="/admin/products/:id">{({ id }) => <RegroupPage key={id} id={id} />}</Route>
      <Route path="/admin/categories" component={CategoriesPage} />
      <Route path="/admin/categories/:id">{({ id }) => <CategoryPage id={id} />}</Route>
      <Route path="/admin/clicks" component={ClicksPage} />
      <Route component={NotFound} />
    </Switch>
  );

  return (
    <InEnglish>
      <Frame tabs={isAdmin ? TABS : []} corner={corner} footer={footer}>
        <Loaded answer={site}>{({ admin }) => (admin ? pages : <SignIn />)}</Loaded>
      </Frame>
    </InEnglish>
  );
}
