import type { ScheduleOptions } from '@mannerly/transit/files';
import type { Command } from 'commander';
import type { ReplayOptions } from '../transit/replay.ts';
import { type ExportOptions, type Groups, exportCommand } from './groups.ts';

function withScheduleOptions(command: Command): Command {
  return command
    .option('--encoding <name>', 'of the schedule’s files, such as windows-1250 (default: UTF-8)')
    .option('--agencies <ids>', 'keep only these agencies, by id or name, separated by commas', (list) =>
      list.split(',').map((agency) => agency.trim()),
    );
}

export function addTransitCommands(groups: Groups): void {
  const { program, inspect } = groups;

  program
    .command('import-schedule <source-id> <file>')
    .description('import a local GTFS archive as if the source had downloaded it')
    .action(async (sourceId: string, file: string) =>
      (await import('../transit/import-schedule.ts')).importLocalSchedule(sourceId, file),
    );

  withScheduleOptions(program.command('replay <folder>'))
    .description(
      'run recorded *.pb or *.json snapshots, in name order, through the live logic and print the arrivals',
    )
    .option('--schedule <zip>', 'the GTFS archive; without one, only stop statuses and stated times count')
    .option('--predictions', 'print instead, after each snapshot, the calls expected in the next 30 minutes')
    .action(async (folder: string, options: ReplayOptions) =>
      (await import('../transit/replay.ts')).replay(folder, options),
    );

  exportCommand(groups, 'arrivals', 'observed arrivals and departures').action(
    async (options: ExportOptions) => (await import('../transit/export.ts')).exportArrivals(options),
  );

  withScheduleOptions(inspect.command('schedule <file-or-url>'))
    .description('what a GTFS archive holds, and what is wrong with it')
    .action(async (input: string, options: ScheduleOptions) =>
      (await import('../transit/inspect.ts')).inspectSchedule(input, options),
    );

  inspect
    .command('realtime <file-or-url>')
    .description('the vehicles, trip updates and alerts in a GTFS Realtime snapshot, or in Warsaw’s JSON')
    .action(async (input: string) => (await import('../transit/inspect.ts')).inspectRealtime(input));
}
