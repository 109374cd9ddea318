import { Option, type Command } from 'commander';
import type { RestoreFlags } from '../actions/restore.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption, nonEmpty } from '../options.ts';

export function restoreCommand(program: Command): void {
  program
    .command('restore')
    .description("Go back to a backup: a running server's configs, or a stopped server's whole database")
    .argument(
      '[backup]',
      'a name from --list (default for a stopped server: the newest, plus the changes journaled since)',
      nonEmpty,
    )
    .option('--list', 'list the backups and change nothing')
    .option('-y, --yes', 'do not ask before changing a running server')
    .addOption(
      new Option('--undo <id>', 'take back a restore, unless its configs have changed since')
        .argParser(nonEmpty)
        .conflicts('list'),
    )
    .addOption(dataDirOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('confdesk restore', 'confdesk restore --list --data-dir ./configs'))
    .action(async (backup: string | undefined, flags: RestoreFlags) => {
      const { listBackups, restore, undoRestore } = await import('../actions/restore.ts');
      if (flags.undo !== undefined) await undoRestore(flags.undo, flags);
      else await (flags.list ? listBackups(flags) : restore(backup, flags));
    });
}
