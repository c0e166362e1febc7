import type { Command } from 'commander';

const load = () => import('../running/keys.ts');

export function addKeyCommands(program: Command): void {
  const keys = program.command('keys').description('the keys that sign the bots’ requests');

  keys
    .command('list')
    .description('the published keys, and which one signs')
    .action(async () => (await load()).list());

  keys
    .command('rotate')
    .description('make a new key; the old one stays published for a week')
    .option('--revoke', 'after a leak: withdraw the older keys now')
    .action(async (options: { revoke?: boolean }) => (await load()).rotate(options));
}
