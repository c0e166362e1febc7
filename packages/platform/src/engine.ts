import { setFlagsFromString } from 'node:v8';

export const FLAGS = [
  // On a machine with memory to spare, V8 lets the heap grow to four times what is in use before it collects.
  '--heap-growing-percent=100',
  // Inlining hundreds of small rules into each other costs seconds of compiling and gains nothing.
  '--max-inlined-bytecode-size-cumulative=150',
  // An inlined `map` makes another kind of array than the built-in does, so all code that reads it is compiled again.
  '--no-turbo-inline-array-builtins',
  // An object that V8 guesses to be long-lived keeps all that it points to, such as a page, until a full collection.
  '--no-allocation-site-pretenuring',
  // With so little left to move, helper threads would mostly wait for each other.
  '--no-parallel-scavenge',
];

export const QUICK_WASM_FLAGS = ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up'];

/** For a process whose WebAssembly runs seldom, where optimising it would cost more time and memory than it saves. */
export function leaveWasmUnoptimised(): void {
  for (const flag of QUICK_WASM_FLAGS) setFlagsFromString(flag);
}

/** Sets V8 up for a process that builds much for each piece of work and keeps none of it. */
export function expectShortLivedWork(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}
