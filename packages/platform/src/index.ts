export {
  type Clock,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  after,
  doubled,
  latest,
  simulatedClock,
  systemClock,
} from './clock.ts';
export type { SimulatedClock } from './clock.ts';
export { type Bot, type BotConduct, type Identity, type WorkKind } from './conduct.ts';
export { BOTS, BOT_OF, CONDUCT, REQUESTS_AT_ONCE, WORK_KINDS, userAgent } from './conduct.ts';
export { allowSlowConnections } from './connecting.ts';
export { expectShortLivedWork, leaveWasmUnoptimised } from './engine.ts';
export { InputError, messageOf } from './errors.ts';
export { groupBy } from './group-by.ts';
export { VERSION, installPath } from './install.ts';
export { type Log, createLog } from './log.ts';
export { fillReferences, referencesIn } from './references.ts';
export { repeat } from './repeat.ts';
export { type Env, type Settings, listOf, readEnv, readSettings, wholeNumber } from './settings.ts';
