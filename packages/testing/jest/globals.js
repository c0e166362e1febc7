// What tests import as `@jest/globals`: the runner's own globals, with the time limits that it lacks.
import pTimeout from 'p-timeout';

let usualLimitMs = 120_000;
/** A test may put fake timers in their place. */
const customTimers = { setTimeout, clearTimeout };

const limited =
  (body, milliseconds = usualLimitMs) =>
  (...args) =>
    pTimeout(Promise.resolve(body(...args)), { milliseconds, customTimers });

const limitedTest = (declare) => (title, body, limitMs) => declare(title, limited(body, limitMs));
const limitedHook = (declare) => (body, limitMs) => declare(limited(body, limitMs));

export const { describe, expect } = globalThis;
export const jest = { ...globalThis.jest, setTimeout: (limitMs) => void (usualLimitMs = limitMs) };

export const test = limitedTest(globalThis.test);
test.each = (table) => limitedTest(globalThis.test.each(table));

export const beforeAll = limitedHook(globalThis.beforeAll);
export const beforeEach = limitedHook(globalThis.beforeEach);
export const afterEach = limitedHook(globalThis.afterEach);
export const afterAll = limitedHook(globalThis.afterAll);
