import { Option, type Command } from 'commander';
import { namespaceOf } from '../../model/config-key.ts';
import type * as Remotes from '../actions/remotes.ts';
import type * as Sync from '../actions/sync.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption, nonEmpty } from '../options.ts';
import { addLoginOptions, addTargetOptions } from '../target-options.ts';

const remotes = (): Promise<typeof Remotes> => import('../actions/remotes.ts');
const sync = (): Promise<typeof Sync> => import('../actions/sync.ts');
const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, namespaceOf(text)];

export function remotesCommand(program: Command): void {
  const comparing = (name: string, description: string): Command =>
    addTargetOptions(program.command(name).description(description), 'the remote, in place of the first argument')
      .argument('[remote]', "a remote's name or address (default: the only one)", nonEmpty)
      .argument('[data-id...]', 'only these configs')
      .option('-n, --namespace <id>', 'repeats (default: those pulled or pushed before; at first, all)', repeated)
      .addOption(new Option('-A, --all-namespaces', 'every namespace of the remote').conflicts('namespace'))
      .option('-g, --group <group>', 'only this group', nonEmpty)
      .addOption(jsonOption());
  const transferring = (name: string, description: string, side: string): Command =>
    comparing(name, description)
      .option('--delete', `also delete ${side} what the other side has deleted`)
      .option('--force', `overwrite ${side} in conflicts, and any change to a config that you name`)
      .option('--dry-run', 'show what would change, and change nothing');

  transferring('pull', "Copy a remote Nacos server's new and changed configs here", 'here')
    .addHelpText('after', examples('confdesk pull nacos.corp:8848 -u me -n dev', 'confdesk pull team app.yaml --force'))
    .action(async (remote: string | undefined, dataIds: string[], flags: Sync.SyncFlags) =>
      (await sync()).transfer('pull', remote, dataIds, flags),
    );

  comparing('diff', 'Show how the configs here differ from a remote')
    .option('--name-only', 'leave out the changed lines')
    .option('--exit-code', 'exit with status 2 if anything differs')
    .addHelpText('after', examples('confdesk diff', 'confdesk diff team app.yaml -n dev'))
    .action(async (remote: string | undefined, dataIds: string[], flags: Sync.DiffFlags) =>
      (await sync()).diff(remote, dataIds, flags),
    );

  transferring('push', 'Send local changes to a remote, after a preview and a confirmation', 'on the remote')
    .option('-y, --yes', 'do not ask')
    .addHelpText('after', examples('confdesk push', 'confdesk push team app.yaml -n dev --yes'))
    .action(async (remote: string | undefined, dataIds: string[], flags: Sync.SyncFlags) =>
      (await sync()).transfer('push', remote, dataIds, flags),
    );

  addRemote(program.command('remote').description('List, add, change or remove remote Nacos servers'));
}

function addRemote(remote: Command): void {
  remote.addHelpText('after', examples('confdesk remote', 'confdesk remote add team nacos.corp:8848 -u me'));
  const command = (name: string, description: string, example: string): Command =>
    remote
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .addOption(dataDirOption())
      .addOption(jsonOption())
      .addHelpText('after', examples(`confdesk remote ${name} ${example}`));

  command('list', 'List the remotes', '--json').action(async (flags: Remotes.RemoteFlags) =>
    (await remotes()).list(flags),
  );

  addLoginOptions(command('add', 'Connect to a server and remember it', 'team nacos.corp:8848 -u me'))
    .argument('<name>', 'what to call it', nonEmpty)
    .argument('<address>', "host:port or a URL; a cluster's nodes with commas between them", nonEmpty)
    .option('--writable', 'allow pushes')
    .action(async (name: string, address: string, flags: Remotes.EditFlags) =>
      (await remotes()).add(name, address, flags),
    );

  addLoginOptions(command('set', "Change a remote's address, login, route or writability", 'team --writable'))
    .argument('<name>')
    .option('--address <address>', 'a new address', nonEmpty)
    .option('--same-server', 'the new address leads to the same configs: keep the record of which side changed')
    .addOption(new Option('--other-server', 'it leads to other configs: forget that record').conflicts('sameServer'))
    .option('--writable', 'allow pushes')
    .addOption(new Option('--read-only', 'refuse pushes').conflicts('writable'))
    .action(async (name: string, flags: Remotes.EditFlags) => (await remotes()).set(name, flags));

  command('remove', 'Forget a remote; the configs that were pulled stay', 'team')
    .argument('<name>')
    .action(async (name: string, flags: Remotes.RemoteFlags) => (await remotes()).remove(name, flags));
}
