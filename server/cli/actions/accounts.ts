import { note, report, type OutputFlags } from '../output.ts';
import { describeAccess, namedAccount, type AccessFlags } from '../sharing.ts';
import { columns } from '../terminal-text.ts';
import { withServer } from '../with-server.ts';

export type AccountFlags = OutputFlags & AccessFlags & { dataDir: string };

export function list(flags: AccountFlags): Promise<void> {
  return withServer(flags.dataDir, async (api) => {
    const accounts = await api.sharing.accounts.query();
    if (accounts.length === 0 && !flags.json) note('There are no accounts. Add one with `confdesk account add`.');
    else report(flags, accounts, () => columns(accounts.map((account) => [account.username, describeAccess(account)])));
  });
}

export function add(name: string, flags: AccountFlags): Promise<void> {
  return withServer(flags.dataDir, async (api) => {
    const account = await api.sharing.addAccount.mutate(namedAccount(name, flags));
    report(flags, account, ({ password }) => `Added ${name} (${describeAccess(account)}).\nPassword: ${password}`);
    if (!flags.json) note('The password is not stored and cannot be shown again.');
  });
}

export function remove(username: string, flags: AccountFlags): Promise<void> {
  return withServer(flags.dataDir, async (api) => {
    await api.sharing.removeAccount.mutate({ username });
    report(flags, { username }, () => `Removed the account ${username}.`);
  });
}
