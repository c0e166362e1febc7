import type { Command } from 'commander';

const load = () => import('../sources/host.ts');

export function addHostCommands(program: Command): void {
  const host = program
    .command('host')
    .description('a site owner’s request, and the record of our conduct there');

  host
    .command('show <host>')
    .description('what its owner has asked for, and our requests there')
    .option('--since <time>', 'an ISO 8601 date or time, or an age', '7d')
    .action(async (name: string, { since }: { since: string }) => (await load()).show(name, since));

  host
    .command('slow <host> [delay]')
    .description('one request at a time, this far apart: seconds, or 90s, 5m, 1h (default 10; 0 lifts it)')
    .action(async (name: string, delay = '10') => (await load()).slow(name, delay as string));

  host
    .command('exclude <host> <path...>')
    .description('never visit these paths, written as in robots.txt')
    .option('--remove', 'take them off the list instead')
    .action(async (name: string, paths: string[], { remove }: { remove?: boolean }) =>
      (await load()).exclude(name, paths, remove),
    );

  host
    .command('stop <host>')
    .description('ask it nothing more, and stop showing its offers')
    .action(async (name: string) => (await load()).record(name, { action: 'stop' }));

  host
    .command('resume <host>')
    .description('lift a stop; a delay and excluded paths stay')
    .action(async (name: string) => (await load()).record(name, { action: 'resume' }));
}
