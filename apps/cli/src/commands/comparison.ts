import type { InspectCatalogOptions } from '../comparison/inspect-catalog.ts';
import { type ExportOptions, type Groups, exportCommand, withStoreOptions } from './groups.ts';

export function addComparisonCommands(groups: Groups): void {
  const { program, inspect } = groups;

  exportCommand(groups, 'clicks', 'the clicks on each offer, by day').action(async (options: ExportOptions) =>
    (await import('../comparison/export-clicks.ts')).exportClicks(options),
  );

  program
    .command('import-catalog <store-id> <file>')
    .description('import a merchant feed from a file, for a store with `catalog: manual`')
    .action(async (id: string, file: string) =>
      (await import('../comparison/import-catalog.ts')).importCatalog(id, file),
    );

  withStoreOptions(inspect.command('catalog <file-or-url>'))
    .description('the offers in a merchant feed')
    .option('--url <url>', 'the store’s address, for a feed that has slugs instead of links')
    .option('--currency <code>', 'the currency of prices that name none')
    .action(async (input: string, options: InspectCatalogOptions) =>
      (await import('../comparison/inspect-catalog.ts')).inspectCatalog(input, options),
    );

  inspect
    .command('match <file>')
    .description('for each JSON line {a, b}, whether the two offers are one product, and why')
    .action(async (file: string) => (await import('../comparison/inspect-match.ts')).inspectMatch(file));
}
