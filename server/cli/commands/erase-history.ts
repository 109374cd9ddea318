import { Option, type Command } from 'commander';
import { namespaceOf } from '../../model/config-key.ts';
import type { EraseFlags } from '../actions/erase-history.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption, nonEmpty } from '../options.ts';

export function eraseHistoryCommand(program: Command): void {
  program
    .command('erase-history')
    .description('Erase, for good, every version that is not being served, to make room in the database')
    .argument('[data-id]', 'one config, by default in DEFAULT_GROUP of public', nonEmpty)
    .option('--deleted', 'every deleted config')
    .addOption(new Option('--all', 'every config').conflicts('deleted'))
    .option('-g, --group <group>', 'only in this group', nonEmpty)
    .option('-n, --namespace <id>', 'only in this namespace', namespaceOf)
    .option('--dry-run', 'list what would be erased, and change nothing')
    .option('-y, --yes', 'do not ask')
    .addOption(dataDirOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('confdesk erase-history --deleted', 'confdesk erase-history app.yaml -n dev --yes'))
    .action(async (dataId: string | undefined, flags: EraseFlags) =>
      (await import('../actions/erase-history.ts')).eraseHistory(dataId, flags),
    );
}
