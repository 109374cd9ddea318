import { Option, type Command } from 'commander';
import type { SetupFlags } from '../actions/setup.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption, nonEmpty, repeated } from '../options.ts';

export function setupCommand(program: Command): void {
  program
    .command('setup')
    .description('Load the configs that a repository ships, and check that its apps will find them')
    .argument('<project-dir>', "the repository's folder, which is only read", nonEmpty)
    .option('-y, --yes', 'apply the plan without asking')
    .addOption(new Option('--dry-run', 'only show the plan').conflicts(['yes', 'serve']))
    .addOption(new Option('--serve', 'then run the server, if none is running').conflicts('json'))
    .option('--profile <name>', 'the Spring profile that you start the apps with; repeats', repeated)
    .option('--maven-profile <id>', 'the Maven profile that you build them with; repeats', repeated)
    .option('--prefer <source>', 'the source that wins where several differ, as the plan names it', nonEmpty)
    .option('--encoding <name>', 'for files that are not UTF-8, such as gb18030', nonEmpty)
    .option('--replace', "replace configs of the same name that are not this project's")
    .option('--reset', 'replace your own edits, and put back what you deleted')
    .option('--move-port', 'move to the port that the apps expect, even if others rely on the present one')
    .option('--no-move-port', 'stay on the present port')
    .addOption(dataDirOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('confdesk setup ./shop', 'confdesk setup . --yes --serve', 'confdesk setup . --profile prod --dry-run'),
    )
    .action(async (folder: string, flags: SetupFlags) => {
      await (await import('../actions/setup.ts')).setUp(folder, flags);
    });
}
