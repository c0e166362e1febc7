import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '@mannerly/platform';
import { TEST_CONTACT, runCli, startCli, testDatabase, waitFor } from '@mannerly/testing';

export const TOKEN = 'the-admin-token';

export async function startServing(args: string[], env: Env) {
  const run = startCli(args, { PORT: '0', MANNERLY_ADMIN_TOKEN: TOKEN, ...env });
  const url = await waitFor(() => {
    if (run.child.exitCode !== null) throw new Error(run.output.stderr);

    return /Mannerly is at (\S+)\n/.exec(run.output.stderr)?.[1];
  }, 110_000);

  async function stop() {
    run.child.kill();
    await run.exited;
  }

  async function api(path: string) {
    return (await fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${TOKEN}` } })).json();
  }

  return { url, api, stop };
}

/** The built `mannerly start`, on a database of its own, with these sources. */
export async function startProduct(sources: object, settings: Env = {}) {
  const database = await testDatabase();
  const env = { ...database.env, MANNERLY_CONTACT: TEST_CONTACT, ...settings };
  const write = (name: string, text: string) =>
    writeFileSync(join(database.env.MANNERLY_DATA_DIR!, name), text);

  write('sources.yaml', JSON.stringify(sources));
  const serving = await startServing(['start'], env);

  return {
    ...serving,
    write,
    run: (...args: string[]) => runCli(args, env),
    stop: () => serving.stop().then(() => database.close()),
  };
}
