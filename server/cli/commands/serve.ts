import type { Command } from 'commander';
import { examples } from '../help.ts';
import { hideMysqlArgument, mysqlOption } from '../mysql-option.ts';
import { addServerOptions, jsonOption, type ServerFlags, serverSettings } from '../options.ts';
import type { OutputFlags } from '../output.ts';
import type { SharingFlags } from '../sharing.ts';
import { addAccessOptions } from './accounts.ts';

export function serveCommand(program: Command): void {
  const command = addServerOptions(program.command('serve')).option(
    '--account <name>',
    'with --host: the account to set up, with the password in CONFDESK_PASSWORD or a generated one (default: guest)',
  );
  command
    .addOption(mysqlOption())
    .option('--no-mysql', 'use the embedded store, whatever CONFDESK_MYSQL or Settings say');
  addAccessOptions(command)
    .description('Run the server without a window, until Ctrl+C')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'confdesk serve',
        'confdesk serve --data-dir ./configs --port 18848',
        'confdesk serve --host 0.0.0.0 --account ci -n dev --writable',
      ),
    )
    .action(async (flags: ServerFlags & OutputFlags & SharingFlags & { mysql?: string | false }) => {
      const { serve } = await import('../actions/serve.ts');
      hideMysqlArgument(command);
      await serve({ ...serverSettings(flags), mysql: flags.mysql }, flags);
    });
}
