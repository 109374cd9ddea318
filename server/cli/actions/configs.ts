import { isDenied, type AdminClient, type ListedConfig } from '../../client/admin/index.ts';
import { checkContent } from '../../core/configs/validation.ts';
import { describeKey, keyId, tenantOf, type ConfigKey } from '../../model/config-key.ts';
import type { ConfigType } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { Progress } from '../progress.ts';
import { readText } from '../read-text.ts';
import { alsoOnStoppedFolder } from '../stopped-folder.ts';
import type { KeyFlags, TargetFlags } from '../target-options.ts';
import { withAdmin, type ServerLogin } from '../target.ts';
import { columns } from '../terminal-text.ts';

export type ConfigFlags = TargetFlags & KeyFlags & OutputFlags;
export type RemoveFlags = ConfigFlags & { ifMd5?: string };
export interface PutFlags extends RemoveFlags {
  file?: string;
  content?: string;
  type?: ConfigType;
  description?: string;
  ifAbsent?: boolean;
}
export type ListFlags = Omit<ConfigFlags, 'group'> & { group?: string; allNamespaces?: boolean; namespaces?: boolean };

export const keyFrom = (dataId: string, { namespace, group }: KeyFlags): ConfigKey => ({ namespace, group, dataId });

const missing = (key: ConfigKey, { serverAddr }: ServerLogin): ConfdeskError =>
  new ConfdeskError('not-found', inEnglish(`${describeKey(key)} does not exist on ${serverAddr}.`));

/** The content alone, with no newline added; under `--json`, with all that is known about it. */
export function printContent(flags: OutputFlags, config: { content: string }): void {
  if (flags.json) report(flags, { ...config, md5: md5Of(config.content) }, String);
  else process.stdout.write(config.content);
}

export function get(dataId: string, flags: ConfigFlags): Promise<void> {
  return alsoOnStoppedFolder(flags, () => printConfig(dataId, flags));
}

function printConfig(dataId: string, flags: ConfigFlags): Promise<void> {
  const key = keyFrom(dataId, flags);
  return withAdmin(flags, async (admin, target) => {
    const config = (await admin.info()).following
      ? await readAsAnApp(key, target)
      : await readStored(admin, key, target);
    if (!config) throw missing(key, target);
    printContent(flags, { ...key, ...config });
  });
}

/** Nacos 3 guards its admin API even where apps need no login. */
async function readStored(
  admin: AdminClient,
  key: ConfigKey,
  target: ServerLogin,
): Promise<{ content: string } | undefined> {
  try {
    const found = await admin.read(key);
    return found && { content: found.content, ...found.details };
  } catch (refusal) {
    if (!isDenied(refusal)) throw refusal;
    return readAsAnApp(key, target).catch(() => Promise.reject(refusal as Error));
  }
}

async function readAsAnApp(key: ConfigKey, target: ServerLogin): Promise<{ content: string } | undefined> {
  const { ConfigClient } = await import('../../client/config-client.ts');
  const client = new ConfigClient({ ...target, namespace: tenantOf(key.namespace) });
  try {
    return await client.read(key);
  } finally {
    client.close();
  }
}

export function put(dataId: string, argument: string | undefined, flags: PutFlags): Promise<void> {
  const key = keyFrom(dataId, flags);
  const { type, description, ifMd5, ifAbsent } = flags;
  return withAdmin(flags, async (admin, { serverAddr }) => {
    const content = await contentFrom(argument, flags);
    checkContent(content);
    const expectedMd5 = ifAbsent ? '' : ifMd5;
    const current = await admin.expect(key, expectedMd5);
    await admin.replace(current, { ...key, content, details: { type, description } }, expectedMd5 !== undefined);
    if (!current) await showNamespace(admin, key.namespace);
    const result = { ...key, md5: md5Of(content), created: !current };
    report(flags, result, () => `${current ? 'Published' : 'Created'} ${describeKey(key)} on ${serverAddr}.`);
  });
}

/** The config is served by now, so a user who may not create namespaces has not failed. */
async function showNamespace(admin: AdminClient, id: string): Promise<void> {
  await admin.ensureNamespaces([{ id }]).catch((error: unknown) => {
    if (!isDenied(error)) throw error;
    note(`The server has no namespace ${id}, so its console will not show this config.`);
  });
}

function contentFrom(argument: string | undefined, { file, content }: PutFlags): Promise<string> | string {
  if ([argument, file, content].filter((source) => source !== undefined).length > 1)
    throw new ConfdeskError('invalid', inEnglish('Give the content once: as a file, with --file or with --content.'));
  const path = argument ?? file ?? '-';
  if (content === undefined && path === '-' && process.stdin.isTTY) note('Type the content, and end it with Ctrl+D.');
  return content ?? readText(path);
}

export function remove(dataId: string, flags: RemoveFlags): Promise<void> {
  const key = keyFrom(dataId, flags);
  return withAdmin(flags, async (admin, target) => {
    if (!(await admin.remove(key, flags.ifMd5))) throw missing(key, target);
    report(flags, key, () => `Deleted ${describeKey(key)} on ${target.serverAddr}.`);
  });
}

export function list(text: string | undefined, flags: ListFlags): Promise<void> {
  return alsoOnStoppedFolder(flags, () => printList(text, flags));
}

function printList(text: string | undefined, flags: ListFlags): Promise<void> {
  return withAdmin(flags, async (admin) => {
    const namespaces = flags.namespaces || flags.allNamespaces ? await admin.namespaces() : [];
    if (!namespaces)
      throw new ConfdeskError('denied', inEnglish('This user may not list namespaces. Name one with -n.'));
    if (flags.namespaces) {
      const rows = namespaces.map(({ id, name, configCount }) => [id, name, String(configCount)]);
      report(flags, namespaces, () => columns([['ID', 'NAME', 'CONFIGS'], ...rows]));
      return;
    }

    const ids = flags.allNamespaces ? namespaces.map(({ id }) => id) : [flags.namespace];
    const matches = await matcherOf(text);
    const configs = (await listAll(admin, ids, flags.group)).filter(({ dataId }) => matches(dataId));
    configs.sort((a, b) => (keyId(a) < keyId(b) ? -1 : 1));
    if (configs.length === 0 && !flags.json) {
      note(`No configs found in ${ids.join(', ')}.`);
      return;
    }
    const rows = (): string[][] => configs.map((one) => [one.dataId, one.group, one.namespace, one.type ?? '']);
    report(flags, configs, () => columns([['DATA ID', 'GROUP', 'NAMESPACE', 'TYPE'], ...rows()]));
  });
}

async function listAll(admin: AdminClient, namespaces: string[], group: string | undefined): Promise<ListedConfig[]> {
  const progress = new Progress();
  const listings: ListedConfig[][] = [];
  try {
    for (const id of namespaces)
      listings.push(await admin.list(id, { group, onProgress: (...at) => progress.show(`Listing ${id}`, ...at) }));
    return listings.flat();
  } finally {
    progress.clear();
  }
}

async function matcherOf(text = ''): Promise<(dataId: string) => boolean> {
  if (!text.includes('*')) return (dataId) => dataId.includes(text);
  return (await import('picomatch')).default(text, { dot: true, bash: true });
}
