import { Command } from 'commander';
import { addServerOptions, type ServerFlags, type ServerSettings, serverSettings } from '../server/cli/options.ts';

/** The desktop takes the options of `confdesk serve`, among whatever switches are meant for Chromium. */
export function readLaunchOptions(args: string[]): ServerSettings {
  const command = addServerOptions(new Command())
    .helpOption(false)
    .allowUnknownOption()
    .allowExcessArguments()
    .exitOverride();
  return serverSettings(command.parse(args, { from: 'user' }).opts<ServerFlags>());
}
