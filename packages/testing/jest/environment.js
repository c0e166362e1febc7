import { constants, createContext } from 'node:vm';
import { ModernFakeTimers } from '@jest/fake-timers';
import { TestEnvironment } from 'jest-environment-node';
import { ModuleMocker } from 'jest-mock';
import '../src/no-resolver.js';

/** Built-in globals that Jest replaces or extends, for one so that `instanceof` holds for bytes that Node made. */
const ADJUSTED_BY_JEST = ['ArrayBuffer', 'Uint8Array', 'Symbol'];

/**
 * Jest's Node environment with an ordinary global object. In Jest's own, every use of a global such as `Math` passes
 * through a proxy, which slows parsing and simulations.
 */
export default class PlainGlobalsEnvironment extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    const global = createContext(constants.DONT_CONTEXTIFY);

    for (const name of Reflect.ownKeys(this.global)) {
      if (name in global && !ADJUSTED_BY_JEST.includes(name)) continue;
      Object.defineProperty(global, name, { value: this.global[name], writable: true, configurable: true });
    }
    global.global = global;

    this.context = this.global = global;
    this.moduleMocker = new ModuleMocker(global);
    this.fakeTimersModern = new ModernFakeTimers({ config: config.projectConfig, global });
  }
}
