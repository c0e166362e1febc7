// Loaded into every test and every command that a test starts, so that no name reaches the system's resolver.
import dns from 'node:dns';
import { syncBuiltinESMExports } from 'node:module';
import { isIP } from 'node:net';

const { lookup } = dns;

dns.lookup = (name, ...rest) => {
  // Node answers for a literal address by itself.
  if (name === 'localhost' || isIP(name)) return lookup(isIP(name) ? name : '127.0.0.1', ...rest);

  const error = Object.assign(new Error(`A test cannot look up ${name}.`), { code: 'ENOTFOUND' });
  setImmediate(() => rest.at(-1)(error));
};

syncBuiltinESMExports();
