import { homedir } from 'node:os';
import { ConfdeskError } from '../../errors.ts';
import { defaultNamespace, keyId } from '../../formats/config-key.ts';
import { describeReason, type Reason } from '../../formats/file-reasons.ts';
import type { Inventory } from '../../tools/local-files/inventory.ts';
import { isOfServer, type ServerValues } from '../../tools/local-files/problems.ts';
import { md5Of } from '../../tools/local-files/scan/contents.ts';
import { checkFolder, SdkFiles } from '../../tools/local-files/sdk-files.ts';
import { viewOf, type FileView } from '../../tools/local-files/views/file-view.ts';
import { note, report, type OutputFlags } from '../output.ts';

export type FilesFlags = OutputFlags & { root?: string; server?: string; dataDir: string };

const readsAtOnce = 16;

export async function openSdkFiles({ root, dataDir, server }: FilesFlags): Promise<SdkFiles> {
  if (root !== undefined) await checkFolder(root);
  return new SdkFiles({ home: homedir(), root, dataDir, servers: () => (server === undefined ? [] : [server]) });
}

/** Asks for each config of which a snapshot may be this server's. */
async function valuesOn(address: string, inventory: Inventory): Promise<ServerValues> {
  const { ConfigClient } = await import('../../client/config-client.ts');
  const keys = [...inventory.configs.values()]
    .filter(({ files }) =>
      files.some((file) => !file.sdk.startsWith('polaris') && isOfServer(inventory.placeOf(file), address) !== false),
    )
    .map(({ key }) => key);
  const md5s = new Map<string, string[]>();
  for (const namespace of new Set(keys.map((key) => key.namespace))) {
    const client = new ConfigClient({
      serverAddr: address,
      protocol: 'http',
      namespace: namespace === defaultNamespace ? '' : namespace,
    });
    const queue = keys.filter((key) => key.namespace === namespace).values();
    const readAll = async (): Promise<void> => {
      for (const key of queue) {
        const config = await client.read(key);
        if (config) md5s.set(keyId(key), [md5Of(config.content)]);
      }
    };
    await Promise.all(Array.from({ length: readsAtOnce }, readAll)).finally(() => client.close());
  }
  return { address, md5sOf: (key) => md5s.get(keyId(key)) };
}

/** Names on disk can hold anything, and a terminal obeys control characters. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (character) => JSON.stringify(character).slice(1, -1));

export const withMessages = (reasons: readonly Reason[]): (Reason & { message: string })[] =>
  reasons.map((reason) => ({ ...reason, message: describeReason(reason) }));

function describeFile(file: FileView): string {
  const name = [file.namespace, file.group, file.dataId ?? file.service].filter(Boolean).join(' / ');
  const state = file.disabled ? 'disabled' : file.on === null ? '' : file.on ? 'on' : 'off';
  const title = `${file.kind.padEnd(16)}${name}  (${[state, file.readers, file.serverAddr].filter(Boolean).join('; ')})`;
  const details = [file.path, ...file.problems.map((reason) => `! ${describeReason(reason)}`)];
  return [title, ...details.map((line) => ' '.repeat(16) + line)].map(printable).join('\n');
}

export async function listFiles(flags: FilesFlags): Promise<void> {
  const inventory = await (await openSdkFiles(flags)).scan();
  // The files are worth listing most of all when the server is down.
  const withoutServer = (error: unknown): undefined => {
    if (!(error instanceof ConfdeskError) || error.code === 'invalid') throw error;
    note(`The snapshots were not compared with the server. ${error.message}`);
  };
  const server = flags.server === undefined ? undefined : await valuesOn(flags.server, inventory).catch(withoutServer);
  const files = inventory.files.map((file) => {
    const view = viewOf(inventory, file, server);
    return { ...view, problems: withMessages(view.problems) };
  });
  report(flags, files, () =>
    files.length > 0
      ? files.map(describeFile).join('\n')
      : `No SDK files under ${flags.root ?? homedir()}. Go, Python 1.x and Polaris keep theirs with the app: give its folder as --root.`,
  );
}
