import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { FailoverFlags } from '../actions/failover.ts';
import type { FilesFlags } from '../actions/files.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption, nonEmpty } from '../options.ts';
import { addKeyOptions, addLoginOptions } from '../target-options.ts';

const failoverActions = (): Promise<typeof import('../actions/failover.ts')> => import('../actions/failover.ts');

const withFolders = (command: Command): Command =>
  command
    .option(
      '--root <folder>',
      "a home-like folder that holds nacos/, or an SDK's cache folder (default: your home and the added folders)",
      (text) => resolve(nonEmpty(text)),
    )
    .addOption(dataDirOption())
    .addOption(jsonOption());

const withTarget = (command: Command): Command =>
  addKeyOptions(withFolders(command))
    .option(
      '--sdk <name@version>',
      "the app's SDK, such as java@2.5.1 (default: inferred from the files on disk)",
      nonEmpty,
    )
    .option('--server <host:port>', "the server's address as the app spells it; it is not contacted", nonEmpty)
    .option('--dry-run', 'show what would change, and change nothing');

function addFailover(failover: Command): void {
  withTarget(failover.command('set'))
    .description('Make an SDK read a text from disk instead of asking its server')
    .argument('<dataId>')
    .requiredOption('--file <path>', 'the text; - for standard input', nonEmpty)
    .addHelpText('after', examples('confdesk failover set app.yaml --file local.yaml -n dev --sdk java@2.5.1'))
    .action(async (dataId: string, flags: FailoverFlags & { file: string }) =>
      (await failoverActions()).setFailover(dataId, flags),
    );

  withTarget(failover.command('clear'))
    .description("Remove a config's failover files")
    .argument('<dataId>')
    .addHelpText('after', examples('confdesk failover clear app.yaml -n dev'))
    .action(async (dataId: string, flags: FailoverFlags) => (await failoverActions()).clearFailover(dataId, flags));

  withTarget(failover.command('switch'))
    .description("Turn the Java client's naming failover on or off")
    .addArgument(failover.createArgument('<state>').choices(['on', 'off']))
    .option('--from-cache', 'first copy the cached instances of services that have no failover data')
    .addHelpText('after', examples('confdesk failover switch on --from-cache', 'confdesk failover switch off -n dev'))
    .action(async (state: string, flags: FailoverFlags) => (await failoverActions()).setSwitch(state === 'on', flags));

  withFolders(failover.command('undo'))
    .description('Take back a change to SDK files, made here or in the console')
    .argument('[change]', 'an id from --list (default: the newest that is not undone)', nonEmpty)
    .option('--list', 'list the changes and change nothing')
    .addHelpText('after', examples('confdesk failover undo', 'confdesk failover undo --list'))
    .action(async (id: string | undefined, flags: FilesFlags & { list?: boolean }) => {
      const { listChanges, undo } = await failoverActions();
      await (flags.list ? listChanges(flags) : undo(id, flags));
    });
}

export function filesCommand(program: Command): void {
  addLoginOptions(withFolders(program.command('files')))
    .description('List the snapshots, failover files, naming caches and switches that SDKs keep on this disk')
    .option('--server <host:port>', "mark the snapshots that differ from this server's values", nonEmpty)
    .addHelpText('after', examples('confdesk files', 'confdesk files --root ./cache --server 127.0.0.1:8848 --json'))
    .action(async (flags: FilesFlags) => (await import('../actions/files.ts')).listFiles(flags));

  addFailover(
    program
      .command('failover')
      .description('Override a config or the service registry with files on this disk')
      .addHelpText('after', examples('confdesk failover set app.yaml --file local.yaml', 'confdesk failover undo')),
  );
}
