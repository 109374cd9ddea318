import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  optionalPorts,
  optionalProtocols,
  protocolsById,
  type OptionalPorts,
  type OptionalProtocol,
} from '../protocols/index.ts';
import { defaultDataDir } from './default-data-dir.ts';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** An unset shell variable arrives as an empty value, which must not mean "this folder" or "every address". */
export function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It is empty.');
  return text;
}

/** For an option that repeats. Commas separate values too, which is how the desktop app is handed them. */
export const repeated = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map(nonEmpty),
];

export const jsonOption = (): Option => new Option('--json', 'print JSON instead of text');

/** Gives the command an absolute `dataDir`. */
export const dataDirOption = (): Option =>
  new Option('--data-dir <folder>', 'where the configs are stored')
    .argParser((text) => resolve(nonEmpty(text)))
    .default(defaultDataDir(), defaultDataDir());

const { nacos } = protocolsById;

export interface ServerFlags extends Partial<Record<OptionalProtocol['flag']['name'], number>> {
  dataDir: string;
  inMemory?: boolean;
  host: string;
  trust?: string[];
  allowHost?: string[];
  contextPath?: string[];
  port?: number;
  consolePort?: number;
  seed?: string;
  seedNamespace?: string;
  follow?: string;
  followNamespace?: string[];
}

/** The options of everything that starts a server: `serve`, `open` and the desktop app. */
export const addServerOptions = (command: Command): Command => {
  command
    .addOption(dataDirOption())
    .addOption(new Option('--in-memory', 'store nothing on disk').conflicts('dataDir'))
    .option(`--${nacos.flag.name} <number>`, nacos.flag.help, wholeNumber(0, nacos.highestPort))
    .option('--console-port <number>', "the console's port (default: 2000 above --port)", wholeNumber(0, 65535))
    .option('--host <address>', '0.0.0.0 or one address shares the server with other machines', nonEmpty, '127.0.0.1')
    .option('--trust <cidr>', 'a private network, such as 172.17.0.0/16, that needs no account; repeats', repeated)
    .option('--allow-host <name>', 'a further host name that apps may use; repeats', repeated)
    .option('--context-path <path>', 'a further prefix beside /nacos, or / for none; repeats', repeated)
    .option('--seed <path>', 'load a zip, folder or MySQL dump at start, keeping later edits', (text) =>
      resolve(nonEmpty(text)),
    )
    .option('--seed-namespace <id>', 'the namespace that the seed goes to (default: public)', nonEmpty);
  command
    .option('--follow <remote>', "serve a team's configs and services: a saved remote, or an address", nonEmpty)
    .option('--follow-namespace <id>', 'follow only this namespace; repeats', repeated);
  for (const { flag, defaultPort, highestPort } of optionalProtocols) {
    const option = new Option(`--${flag.name} [port]`, flag.help);
    command.addOption(option.preset(String(defaultPort)).argParser(wholeNumber(0, highestPort)));
  }
  return command;
};

export interface ServerSettings extends Partial<OptionalPorts> {
  dataDir?: string;
  host: string;
  trust?: string[];
  allowHosts?: string[];
  contextPaths?: string[];
  port?: number;
  defaultPort: number;
  consolePort?: number;
  seed?: string;
  seedNamespace?: string;
  follow?: string;
  followNamespaces?: string[];
}

export const serverSettings = (flags: ServerFlags): ServerSettings => ({
  dataDir: flags.inMemory ? undefined : flags.dataDir,
  host: flags.host,
  trust: flags.trust,
  allowHosts: flags.allowHost,
  contextPaths: flags.contextPath,
  port: flags.port,
  defaultPort: nacos.defaultPort,
  consolePort: flags.consolePort,
  ...optionalPorts(({ flag }) => flags[flag.name]),
  seed: flags.seed,
  seedNamespace: flags.seedNamespace,
  follow: flags.follow,
  followNamespaces: flags.followNamespace,
});

/** The server options that the user typed, spelt again for the desktop app. */
export const typedServerArgs = (command: Command): string[] =>
  addServerOptions(command.createCommand()).options.flatMap((option) => {
    if (command.getOptionValueSource(option.attributeName()) !== 'cli') return [];
    const flag = `--${option.name()}`;
    return option.isBoolean() ? flag : `${flag}=${String(command.getOptionValue(option.attributeName()))}`;
  });
