import type { Command } from 'commander';
import { namespaceOf } from '../../model/config-key.ts';
import type { ServicesFlags } from '../actions/services.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption, nonEmpty } from '../options.ts';

export function servicesCommand(program: Command): void {
  program
    .command('services')
    .description("List the running server's services, or one's instances, with where each comes from")
    .argument('[name]', "list this service's instances", nonEmpty)
    .option('-g, --group <group>', 'only this group', nonEmpty)
    .option('-n, --namespace <id>', 'only this namespace', namespaceOf)
    .addOption(dataDirOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('confdesk services', 'confdesk services orders -n dev --json'))
    .action(async (name: string | undefined, flags: ServicesFlags) =>
      (await import('../actions/services.ts')).services(name, flags),
    );
}
