import { describe, expect, test } from '@jest/globals';
import { DAY, MINUTE } from '@mannerly/platform';
import { sql } from '@mannerly/db';
import { streetSchedule } from '@mannerly/simweb';
import { asked, follow, lineNames, serve, status, system, useCollector } from '../../test/collector.ts';
import { scopeOf, transitBot, transitUpkeep } from '../index.ts';

useCollector();

describe('schedules', () => {
  test('a broken archive leaves the last good schedule, and status names the file and line', async () => {
    await follow([]);
    await system.pass(0);
    serve(streetSchedule({ 'stop_times.txt': 'out,noon,,F,9\n' }));
    await system.pass(DAY + MINUTE);

    expect(await lineNames()).toEqual(['1', '2']);
    expect((await status()).warning).toContain('stop_times.txt line 14');
  });

  test('the operator hears once of archives that cannot be imported, and of the next that can', async () => {
    await follow([]);
    for (const files of [
      {},
      { 'stop_times.txt': 'out,noon,,F,9\n' },
      { 'stop_times.txt': 'out,dusk,,F,9\n' },
      {},
    ]) {
      serve(streetSchedule(files));
      await system.pass(DAY - MINUTE);
    }

    const events = await system.db.query(
      sql`SELECT action FROM events WHERE type = 'source-health' ORDER BY serial`,
    );
    expect(events).toEqual([{ action: 'new' }, { action: 'ended' }]);
  });

  test('a source that has left sources.yaml is listed only when asked for by name', async () => {
    await follow([]);
    await system.pass(0);
    const { id } = await status();
    await system.apply({ transit: [] });
    const listed = async (source?: string) =>
      (await scopeOf(system.db, { admin: false, source }, system.clock.now())).sources;

    expect(await listed()).toEqual([]);
    expect(await listed(id)).toHaveLength(1);
  });

  test("one that starts in the future does not displace today's until then", async () => {
    await follow([]);
    await system.pass(0);
    serve(streetSchedule({ 'feed_info.txt': 'feed_start_date\n20270304\n' }));
    await system.pass(2 * DAY);
    await transitUpkeep(system.db, 30, system.clock.now());
    expect(await lineNames()).toEqual(['1', '2']);

    await system.pass(2 * DAY);
    await transitUpkeep(system.db, 30, system.clock.now());
    expect(await lineNames()).toEqual(['7']);
    expect(await system.db.query(sql`SELECT FROM schedules`)).toHaveLength(1);
  });

  test('a new encoding setting is applied to the kept archive, with no second download', async () => {
    serve({
      ...streetSchedule(),
      'routes.txt': Buffer.from('route_id,route_short_name\nR7,\xa3\n', 'latin1'),
    });
    await follow([]);
    await system.pass(0);
    expect((await status()).stuck).toMatch(/routes\.txt.*`encoding`/);

    await follow([], { encoding: 'windows-1250' });
    await transitBot(system).importArchives();

    expect([await lineNames(), asked('/gtfs.zip').length]).toEqual([['Ł'], 1]);
  });
});
