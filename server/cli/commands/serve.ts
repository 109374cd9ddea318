import type { Command } from 'commander';
import { examples } from '../help.ts';
import { addServerOptions, jsonOption, type ServerFlags, serverSettings } from '../options.ts';
import type { OutputFlags } from '../output.ts';

export function serveCommand(program: Command): void {
  addServerOptions(program.command('serve'))
    .description('Run the server without a window, until Ctrl+C')
    .addOption(jsonOption())
    .addHelpText('after', examples('confdesk serve', 'confdesk serve --data-dir ./configs --port 18848'))
    .action(async (flags: ServerFlags & OutputFlags) => {
      const { serve } = await import('../actions/serve.ts');
      await serve(serverSettings(flags), flags);
    });
}
