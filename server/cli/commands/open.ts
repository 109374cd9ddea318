import type { Command } from 'commander';
import type { OpenFlags } from '../actions/open.ts';
import { examples } from '../help.ts';
import { addServerOptions, jsonOption, typedServerArgs } from '../options.ts';

export function openCommand(program: Command): void {
  addServerOptions(program.command('open'))
    .description('Open the console, starting the server if none is running')
    .option('--browser', 'use the browser even where the desktop window is available')
    .addOption(jsonOption().implies({ browser: true }))
    .addHelpText('after', examples('confdesk open', 'confdesk open --browser --data-dir ./configs'))
    .action(async (flags: OpenFlags, command: Command) => {
      const { open } = await import('../actions/open.ts');
      await open(flags, typedServerArgs(command));
    });
}
