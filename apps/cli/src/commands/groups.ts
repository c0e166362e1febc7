import { type Command, InvalidArgumentError, Option } from 'commander';

// The files in this folder only declare commands. Each loads its code when it runs, which keeps start-up quick.

export interface Groups {
  program: Command;
  exporting: Command;
  inspect: Command;
}

export interface ExportOptions {
  format?: 'jsonl' | 'csv';
  since?: string;
  source?: string;
}

/** Declares `export NAME` with the options that all exports share. */
export function exportCommand({ exporting }: Groups, name: string, description: string): Command {
  return exporting
    .command(name)
    .description(description)
    .addOption(
      new Option('--format <format>', 'JSON Lines, or a table on a terminal, by default').choices([
        'jsonl',
        'csv',
      ]),
    )
    .option('--since <time>', 'an ISO 8601 date or time, or an age such as 24h or 7d')
    .option('--source <id>', 'one source only');
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);

    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

export interface StoreOptions {
  store?: string;
  sources: string;
}

export function withStoreOptions(command: Command): Command {
  return command
    .option('--store <id>', 'read it with this store’s settings in the sources file')
    .option('--sources <file>', 'the sources file for --store', 'sources.yaml');
}
