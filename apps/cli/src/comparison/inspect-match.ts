import { InputError } from '@mannerly/platform/errors';
import { type Body, unpack } from '@mannerly/net/body';
import { decodeTextStream } from '@mannerly/net/text';
import { matchPair } from '@mannerly/products/match';
import { withInput } from '../input.ts';
import { print } from '../output.ts';

const LIMITS = { maxBytes: 2 ** 30, timeoutMs: 60_000 };
const LONGEST_LINE = 2 ** 20;

async function* linesOf(body: Body): AsyncGenerator<string> {
  let rest = '';

  for await (const chunk of decodeTextStream(unpack(body, LIMITS.maxBytes))) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop()!;
    yield* lines;
    if (rest.length > LONGEST_LINE) throw new InputError('a line is over 1 MB long; write one pair a line');
  }

  yield rest;
}

async function* verdictsOn(body: Body) {
  let number = 0;

  for await (const line of linesOf(body)) {
    number++;
    if (line.trim() === '') continue;

    try {
      yield matchPair(JSON.parse(line));
    } catch (error) {
      if (error instanceof InputError) throw new InputError(`line ${number}: ${error.message}`);
      throw error instanceof SyntaxError
        ? new InputError(`line ${number} is not JSON like {"a": {"name": "…"}, "b": {"name": "…"}}`)
        : error;
    }
  }
}

export async function inspectMatch(file: string): Promise<void> {
  await withInput(file, { kind: 'crawl', limits: LIMITS }, ({ body }) =>
    print(verdictsOn(body), { columns: ['same', 'reason'] }),
  );
}
