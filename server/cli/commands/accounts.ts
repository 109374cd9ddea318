import type { Command } from 'commander';
import type * as Accounts from '../actions/accounts.ts';
import { examples } from '../help.ts';
import { dataDirOption, jsonOption, nonEmpty } from '../options.ts';

const accounts = (): Promise<typeof Accounts> => import('../actions/accounts.ts');

/** What an account may do: for `account add`, and for the one that `serve --host` makes. */
export const addAccessOptions = (command: Command): Command =>
  command
    .option(
      '-n, --namespace <id>',
      'a namespace that the account may use; repeats (default: public)',
      (text: string, earlier: string[] | undefined) => [...(earlier ?? []), nonEmpty(text)],
    )
    .option('--writable', 'let the account publish, delete and register too');

export function accountsCommand(program: Command): void {
  const account = program
    .command('account')
    .description('Manage the accounts with which apps on other machines log in while sharing is on')
    .addHelpText('after', examples('confdesk account list', 'confdesk account add ana -n dev'));
  const subcommand = (name: string, description: string, example: string): Command =>
    account
      .command(name)
      .description(description)
      .addOption(dataDirOption())
      .addOption(jsonOption())
      .addHelpText('after', examples(`confdesk account ${example}`));

  subcommand('list', 'List the accounts', 'list --json').action(async (flags: Accounts.AccountFlags) =>
    (await accounts()).list(flags),
  );
  addAccessOptions(subcommand('add', 'Add an account and print its password, once', 'add ci -n dev -n test --writable'))
    .argument('<name>', 'the user name')
    .action(async (name: string, flags: Accounts.AccountFlags) => (await accounts()).add(name, flags));
  subcommand('remove', 'Remove an account and disconnect its apps', 'remove ana')
    .argument('<name>', 'the user name')
    .action(async (name: string, flags: Accounts.AccountFlags) => (await accounts()).remove(name, flags));
}
