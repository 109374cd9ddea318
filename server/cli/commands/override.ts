import type { Command } from 'commander';
import { defaultGroup, defaultNamespace, namespaceOf } from '../../model/config-key.ts';
import type * as Actions from '../actions/override.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption, nonEmpty } from '../options.ts';

const actions = (): Promise<typeof Actions> => import('../actions/override.ts');

export function overrideCommand(program: Command): void {
  const override = program
    .command('override')
    .description("Lay your own keys over a followed team's config")
    .addHelpText('after', examples('confdesk override set app.yaml log.level=DEBUG', 'confdesk override list'));
  const command = (name: string, description: string, example: string): Command =>
    override
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .addOption(dataDirOption())
      .addOption(jsonOption())
      .addHelpText('after', examples(`confdesk override ${name} ${example}`));
  const onConfig = (name: string, description: string, example: string): Command =>
    command(name, description, example)
      .argument('<data-id>', 'the followed config', nonEmpty)
      .option('-g, --group <group>', 'its group', nonEmpty, defaultGroup)
      .option('-n, --namespace <id>', 'its namespace', namespaceOf, defaultNamespace);

  command('list', "List your overrides beside the team's values", '--json').action(async (flags: Actions.ListFlags) =>
    (await actions()).list(flags),
  );

  onConfig('set', 'Give keys your own values, on this machine only', 'orders.yaml server.port=9001 -n dev')
    .argument('<key=value...>')
    .action(async (dataId: string, pairs: string[], flags: Actions.ConfigFlags) =>
      (await actions()).set(dataId, pairs, flags),
    );

  onConfig('clear', "Go back to the team's values", 'orders.yaml server.port -n dev')
    .argument('[key...]', 'only these (default: all)')
    .action(async (dataId: string, keys: string[], flags: Actions.ConfigFlags) =>
      (await actions()).clear(dataId, keys, flags),
    );
}
