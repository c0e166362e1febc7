import { afterEach } from '@jest/globals';
import type { Env } from '@mannerly/platform';
import type { Site } from '@mannerly/simweb';
import { sharedWorld } from './world.ts';

/** A world whose sources the admin adds and removes through the API. Each test leaves it empty, with its sites closed. */
export function managedWorld(env: Env = {}) {
  const world = sharedWorld(env);
  const sites: Site[] = [];

  afterEach(async () => {
    await Promise.all(sites.splice(0).map((site) => site.close()));
    await world.database.reset();
  });

  return {
    world,
    now: () => world.system.clock.now(),
    add: (kind: string, entry: object) => world.admin.post('/api/v1/sources', { kind, entry }),
    remove: (id: string) => world.admin.delete(`/api/v1/sources/${id}`),

    started: async <T extends Site>(starting: Promise<T>): Promise<T> => {
      const site = await starting;
      sites.push(site);

      return site;
    },
  };
}
