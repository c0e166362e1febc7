import { PUBLIC, type Routes } from '../http/route.ts';

export const sitemapRoutes: Routes = (app) => {
  app.get('/robots.txt', { config: PUBLIC }, () => 'User-agent: *\nDisallow: /admin\nDisallow: /queues\n');
};
