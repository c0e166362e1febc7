import type { Command } from 'commander';

export function addSourceCommands(program: Command): void {
  program
    .command('apply <file>')
    .description('make the stored sources match a sources.yaml')
    .option('--dry-run', 'show what would change, and change nothing')
    .action(async (file: string, options: { dryRun?: boolean }) =>
      (await import('../sources/apply.ts')).apply(file, options),
    );

  program
    .command('status [id...]')
    .description('each source: last result, next visit, coverage and, if it is stuck, why')
    .action(async (ids: string[]) => (await import('../sources/status.ts')).status(ids));
}
