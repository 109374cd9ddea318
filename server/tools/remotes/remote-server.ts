import { AdminClient, inParallel, type OnProgress } from '../../client/admin/index.ts';
import type { NacosHttpOptions } from '../../client/nacos-http.ts';
import type { PortableConfig } from '../../model/transfer.ts';
import { readItems } from '../../transfer/sources/read.ts';
import { readZip } from '../../transfer/sources/zip.ts';

/** The server that `import --server` or `export --server` names. */
export interface RemoteServer {
  readonly admin: AdminClient;
  /** A Confdesk reads or writes a whole namespace in one transaction, as a zip. */
  readonly isConfdesk: boolean;
  /** Returns the callback for the phase of this name. */
  readonly progress: (label: string) => OnProgress;
}

export async function withRemoteServer<Result>(
  options: NacosHttpOptions,
  progress: RemoteServer['progress'],
  work: (server: RemoteServer) => Promise<Result>,
): Promise<Result> {
  const admin = new AdminClient(options);
  try {
    return await work({ admin, progress, isConfdesk: (await admin.info()).implementation === 'confdesk' });
  } finally {
    admin.close();
  }
}

export async function readRemote(
  { admin, isConfdesk, progress }: RemoteServer,
  namespace: string,
  group?: string,
): Promise<PortableConfig[]> {
  if (isConfdesk) {
    const items = await readItems(await readZip(await admin.exportZip(namespace, group)), { namespace });
    return items.flatMap((item) => ('config' in item ? item.config : []));
  }
  const listed = await admin.list(namespace, { group, onProgress: progress('Listing') });
  const configs = await inParallel(listed, (key) => admin.read(key), progress('Reading'));
  return configs.filter((config) => config !== undefined);
}
