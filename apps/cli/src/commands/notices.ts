import { Option } from 'commander';
import type { FeedOptions } from '../notices/inspect-feed.ts';
import { type ExportOptions, type Groups, exportCommand } from './groups.ts';

export function addNoticeCommands(groups: Groups): void {
  exportCommand(groups, 'notices', 'each notice as it stands now').action(async (options: ExportOptions) =>
    (await import('../notices/export.ts')).exportNotices(options),
  );

  groups.inspect
    .command('feed <file-or-url>')
    .description('the notices in an RSS, Atom or JSON feed; give a source’s settings to try them out')
    .option('--page', 'read a web page that lists notices, for a site with no feed')
    .option('--url <url>', 'the address that the file was saved from')
    .addOption(new Option('--item <selector>', 'one entry in a page’s list').implies({ page: true }))
    .option('--title <selector>', 'an entry’s headline')
    .option('--date <selector>', 'an entry’s date')
    .option('--empty <selector>', 'matches only while a page has no notices')
    .option('--body <selector>', 'the text on an entry’s own page; the first three are fetched')
    .option('--after <selector>', 'the text starts after the first match')
    .option('--footer <selector>', 'the footer starts at the last match')
    .option('--remove <selector>', 'anything else to leave out')
    .option('--lines <pattern>', 'a regular expression for one line’s name')
    .option('--ended <pattern>', 'a regular expression for words that end a notice')
    .option('--time-zone <zone>', 'for dates that name none, such as Europe/Warsaw')
    .action(async (input: string, options: FeedOptions) =>
      (await import('../notices/inspect-feed.ts')).inspectFeed(input, options),
    );
}
