import { Fragment, Suspense, lazy } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { AlertsPage } from './alerts/alerts-page.tsx';
import { useSite } from './api/site.ts';
import { HomePage } from './shop/home-page.tsx';
import { BrandPage, CategoriesPage, CategoryPage, SearchPage, StorePage } from './shop/listing-pages.tsx';
import { ProductPage } from './shop/product-page.tsx';
import { LazyMapPage } from './transit/lazy-map-page.tsx';
import { LinePage } from './transit/line-page.tsx';
import { LinesPage } from './transit/lines-page.tsx';
import { NoticesPage } from './transit/notices-page.tsx';
import { StopPage } from './transit/stop-page.tsx';
import { StopsPage } from './transit/stops-page.tsx';
import { useQueryValue } from './ui/controls.tsx';
import { Layout } from './ui/layout.tsx';
import { NeedsScript } from './ui/needs-script.tsx';
import { Loaded, Loading, NotFound } from './ui/states.tsx';
import { Welcome } from './ui/welcome.tsx';

// The server does not draw it: it is large, and of no use without a script.
const Console = import.meta.env.SSR
  ? NeedsScript
  : lazy(async () => ({ default: (await import('./console/console.tsx')).Console }));

// On the server, Suspense would swallow a page's error and send "loading" with 200.
const WhileLoading = import.meta.env.SSR ? Fragment : Suspense;

function Home() {
  const [q] = useQueryValue('q');

  return (
    <Loaded answer={useSite()}>
      {({ kinds }) => {
        if (kinds.length === 0) return <Welcome />;

        if (!kinds.includes('store')) return <Redirect to="/notices" replace />;

        return q ? <SearchPage /> : <HomePage />;
      }}
    </Loaded>
  );
}

export function App() {
  return (
    <Switch>
      <Route path="/admin/*?">
        <Suspense>
          <Console />
        </Suspense>
      </Route>
      <Route>
        <Layout>
          <WhileLoading fallback={<Loading />}>
            <Switch>
              <Route path="/" component={Home} />
              <Route path="/search" component={SearchPage} />
              <Route path="/categories" component={CategoriesPage} />
              <Route path="/categories/:id/:slug?" component={CategoryPage} />
              <Route path="/brands/:name" component={BrandPage} />
              <Route path="/stores/:name" component={StorePage} />
              <Route path="/products/:id/:slug?">{({ id }) => <ProductPage key={id} id={id} />}</Route>
              <Route path="/notices" component={NoticesPage} />
              <Route path="/map" component={LazyMapPage} />
              <Route path="/stops" component={StopsPage} />
              <Route path="/stops/:source" component={StopPage} />
              <Route path="/lines" component={LinesPage} />
              <Route path="/lines/:source" component={LinePage} />
              <Route path="/alerts" component={AlertsPage} />
              <Route component={NotFound} />
            </Switch>
          </WhileLoading>
        </Layout>
      </Route>
    </Switch>
  );
}
