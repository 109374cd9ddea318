import { Option, type Command } from 'commander';
import { configTypes } from '../../model/config-type.ts';
import type * as Configs from '../actions/configs.ts';
import type * as History from '../actions/history.ts';
import type { WatchFlags } from '../actions/watch.ts';
import { examples } from '../help.ts';
import { jsonOption, nonEmpty, wholeNumber } from '../options.ts';
import { addKeyOptions, addTargetOptions, namespaceOption } from '../target-options.ts';

const configs = (): Promise<typeof Configs> => import('../actions/configs.ts');
const history = (): Promise<typeof History> => import('../actions/history.ts');
const ifMd5 = (): Option => new Option('--if-md5 <md5>', 'only if the config has this MD5 now').argParser(nonEmpty);
const upTo = wholeNumber(1, 1_000_000);

export function configsCommand(program: Command): void {
  const aboutOne = (name: string, description: string): Command =>
    addTargetOptions(addKeyOptions(program.command(name).description(description)))
      .argument('<data-id>', "the config's name", nonEmpty)
      .addOption(jsonOption());

  aboutOne('get', "Print a config's content, byte for byte")
    .addHelpText('after', examples('confdesk get app.yaml', 'confdesk get app.yaml -n dev --server nacos.corp -u me'))
    .action(async (dataId: string, flags: Configs.ConfigFlags) => (await configs()).get(dataId, flags));

  aboutOne('put', 'Publish a config from a file or from standard input')
    .argument('[file]', 'UTF-8 text (default: standard input)', nonEmpty)
    .option('-f, --file <path>', 'the same as the argument', nonEmpty)
    .option('--content <text>', 'the content itself')
    .addOption(new Option('--type <type>', 'default: as it is, or by the extension').choices(configTypes))
    .option('--description <text>', 'default: as it is')
    .addOption(ifMd5())
    .addOption(new Option('--if-absent', 'only if there is no such config').conflicts('ifMd5'))
    .addHelpText(
      'after',
      examples('confdesk put app.yaml ./app.yaml', 'echo "debug=true" | confdesk put app.properties'),
    )
    .action(async (dataId: string, file: string | undefined, flags: Configs.PutFlags) =>
      (await configs()).put(dataId, file, flags),
    );

  aboutOne('rm', 'Delete a config')
    .addOption(ifMd5())
    .addHelpText('after', examples('confdesk rm app.yaml -g SHOP -n dev'))
    .action(async (dataId: string, flags: Configs.RemoveFlags) => (await configs()).remove(dataId, flags));

  addTargetOptions(program.command('ls'))
    .description('List configs, or namespaces')
    .argument('[text]', 'only data IDs that hold this text, or match it if it has a *', nonEmpty)
    .option('-g, --group <group>', 'only this group', nonEmpty)
    .addOption(namespaceOption())
    .addOption(new Option('-A, --all-namespaces', 'the configs of every namespace').conflicts('namespace'))
    .option('--namespaces', 'the namespaces themselves')
    .addOption(jsonOption())
    .addHelpText('after', examples('confdesk ls', 'confdesk ls "*.yaml" -A', 'confdesk ls --namespaces'))
    .action(async (text: string | undefined, flags: Configs.ListFlags) => (await configs()).list(text, flags));

  aboutOne('watch', 'Print a config now and whenever it changes, until Ctrl+C')
    .addOption(new Option('--protocol <name>', 'how to listen').choices(['http', 'grpc']).default('http'))
    .option('--count <number>', 'stop after this many changes', upTo)
    .addHelpText('after', examples('confdesk watch app.yaml', 'confdesk watch app.yaml --json --count 1'))
    .action(async (dataId: string, flags: WatchFlags) => (await import('../actions/watch.ts')).watch(dataId, flags));

  aboutOne('history', "List a config's changes, or print the content that one of them holds")
    .argument('[id]', 'an id from the list', nonEmpty)
    .option('--limit <number>', 'the most changes to list', upTo, 50)
    .addHelpText('after', examples('confdesk history app.yaml', 'confdesk history app.yaml 12'))
    .action(async (dataId: string, id: string | undefined, flags: History.HistoryFlags) =>
      (await history()).history(dataId, id, flags),
    );

  aboutOne('rollback', 'Publish an earlier version again, also of a deleted config')
    .argument('[id]', 'an id from `confdesk history` (default: undo the last change)', nonEmpty)
    .addHelpText('after', examples('confdesk rollback app.yaml', 'confdesk rollback app.yaml 12'))
    .action(async (dataId: string, id: string | undefined, flags: Configs.ConfigFlags) =>
      (await history()).rollback(dataId, id, flags),
    );
}
