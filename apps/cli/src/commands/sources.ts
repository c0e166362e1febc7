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

  const held = program.command('held').description('decide on a sweeping change that `status` shows as held');
  const decisions = [
    ['accept', 'make it a fact now, without waiting for later reads'],
    ['refuse', 'keep the old state for as long as the source goes on saying this'],
  ] as const;

  for (const [decision, description] of decisions) {
    held
      .command(`${decision} <id> [aspect]`)
      .description(description)
      .action(async (id: string, aspect?: string) =>
        (await import('../sources/held.ts')).decide({ id, aspect, decision }),
      );
  }
}
