import type { Command } from 'commander';

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('write everything stored to one file; the bots can keep running')
    .argument('<file>')
    .action(async (file: string) => (await import('../running/backups.ts')).backupTo(file));

  program
    .command('restore')
    .description('replace everything stored with a backup; stop the bots first')
    .argument('<file>')
    .action(async (file: string) => (await import('../running/backups.ts')).restoreFrom(file));
}
