/** The flags of commands that talk to a server over the Nacos protocol. target.ts acts on them. */
import { Option, type Command } from 'commander';
import { defaultGroup, defaultNamespace, namespaceOf } from '../model/config-key.ts';
import { dataDirOption, nonEmpty } from './options.ts';

export const usernameVariable = 'NACOS_USERNAME';
export const passwordVariable = 'NACOS_PASSWORD';

export interface LoginFlags {
  username?: string;
  password?: string;
  ca?: string;
  proxy?: string;
}

export interface TargetFlags extends LoginFlags {
  server?: string;
  dataDir: string;
}

export interface KeyFlags {
  group: string;
  namespace: string;
}

export const addLoginOptions = (command: Command): Command =>
  command
    .option('-u, --username <name>', `the user to log in as (default: $${usernameVariable})`, nonEmpty)
    .option('--password <password>', `other users can see arguments: prefer $${passwordVariable}, or the prompt`)
    .option('--ca <file>', "also trust this certificate authority, such as your company's")
    .option('--proxy <host:port>', 'connect through this HTTP proxy');

export const addTargetOptions = (
  command: Command,
  serverHelp = 'a Nacos or Confdesk server, or a URL (default: the local Confdesk)',
): Command => addLoginOptions(command.option('--server <host:port>', serverHelp, nonEmpty)).addOption(dataDirOption());

export const namespaceOption = (): Option =>
  new Option('-n, --namespace <id>', "the namespace's id").argParser(namespaceOf).default(defaultNamespace);

export const addKeyOptions = (command: Command): Command =>
  command.option('-g, --group <group>', 'the group', nonEmpty, defaultGroup).addOption(namespaceOption());
