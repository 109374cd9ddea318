import { setTimeout as sleep } from 'node:timers/promises';
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { checkTotalBytes, type LeftOut, type PortableConfig } from '../../model/transfer.ts';
import { md5Of } from '../../runtime/md5.ts';
import { inSlices, mapInSlices } from '../../runtime/slices.ts';
import { decoderFor, type Decode } from '../../runtime/text.ts';
import { metadataName } from '../../transfer/metadata.ts';
import { refusalOf } from '../../transfer/plan.ts';
import { listFolder, type FolderFile } from '../../transfer/sources/folder.ts';
import { layOut, type Layout, type Placed } from '../../transfer/sources/layout.ts';
import { toItem } from '../../transfer/sources/read.ts';
import type { Link } from './model.ts';

/** Editors save in steps, and half a file must not be published. */
const settleMs = 100;
/** Matches no real stamp, so the file is read again at the next look. */
const unreadStamp = 'unread';

export interface ConfigFile {
  readonly placed: Placed;
  /** Of its text. */
  readonly md5: string;
  readonly bytesMd5: string;
  readonly bytes: number;
  /** Only on the look that read it. */
  readonly config?: PortableConfig;
}

export interface Look {
  /** By key id. */
  readonly configs: ReadonlyMap<string, ConfigFile>;
  readonly leftOut: readonly LeftOut[];
}

/** Reads only the files that changed since the last look, and only once they have stopped changing. */
export class FolderReader {
  latest: Look = { configs: new Map(), leftOut: [] };
  /** The top's folders that hold files. */
  folders = new Set<string>();
  listMs = 0;
  /** A file was still changing, so another look is due. */
  unsettled = false;
  private stamps: Map<string, string> | undefined;
  private results = new Map<string, ConfigFile | LeftOut>();
  private readonly decode: Decode | undefined;

  /** `keysByPath` gives the files that stood for a config at an earlier look. */
  constructor(
    readonly link: Link,
    private readonly keysByPath: () => ReadonlyMap<string, ConfigKey> = () => new Map(),
  ) {
    this.decode = decoderFor(link.encoding);
  }

  /** Undefined if nothing changed. */
  async look(): Promise<Look | undefined> {
    const before = await this.list();
    const known = this.stamps;
    if (known?.size === before.length && before.every(({ path, stamp }) => known.get(path) === stamp)) return undefined;
    await sleep(settleMs);
    const files = await this.list();
    const earlier = new Map(before.map(({ path, stamp }) => [path, stamp]));
    const stamps = new Map(files.map(({ path, stamp }) => [path, earlier.get(path) === stamp ? stamp : '']));
    const listed = new Map(files.map((file) => [file.path, file]));

    const { placed, leftOut } = await this.layOut(files, listed);
    const results = new Map<string, ConfigFile | LeftOut>();
    let total = 0;
    await inSlices(placed, (file) => {
      const { path } = file.file;
      const stamp = stamps.get(path);
      let result = this.results.get(path);
      if (stamp !== '' && (!result || known?.get(path) !== stamp)) {
        const read = this.read(file);
        // A save can begin between the listing and the read.
        if (listed.get(path)?.hasChanged?.()) stamps.set(path, '');
        else result = read;
        // The cause may pass without the file changing, as a lack of file descriptors does.
        if ('reason' in read && read.reason === 'unreadable') stamps.set(path, unreadStamp);
      }
      if (result) results.set(path, result);
      if (result && 'md5' in result) checkTotalBytes((total += result.bytes));
    });
    this.unsettled = [...stamps.values()].includes('');
    const ignored = leftOut.filter(({ reason }) => reason !== 'system-file' && reason !== 'no-file');
    const look = await sortOut([...results.values(), ...ignored]);
    const kept = new Map(await mapInSlices(results, ([path, result]) => [path, withoutText(result)] as const));
    this.latest = await sortOut([...kept.values(), ...ignored]);
    this.stamps = stamps;
    this.results = kept;
    return look;
  }

  /** The next look reads everything again. */
  forget(): void {
    this.stamps = undefined;
    this.results = new Map();
    this.unsettled = false;
  }

  read(placed: Placed): ConfigFile | LeftOut {
    const { fileEncodings = {} } = this.link;
    const decode = Object.hasOwn(fileEncodings, placed.path) ? decoderFor(fileEncodings[placed.path]) : this.decode;
    const bytes = placed.file.read();
    // Also beside an export's metadata: people edit these files, and their editors add byte-order marks.
    const item = toItem({ ...placed, verbatim: false }, bytes, decode);
    if (!('config' in item)) return item;
    const { path, config } = item;
    const detail = refusalOf(config);
    if (detail !== undefined) return { path, key: placed.key, outcome: 'invalid', reason: 'refused', detail };
    return {
      placed,
      config,
      md5: md5Of(config.content),
      bytesMd5: md5Of(bytes),
      bytes: Buffer.byteLength(config.content),
    };
  }

  /** Beside group folders, a file such as `nginx.conf` is no config, unless it was one before the first group came. */
  private async layOut(
    files: readonly FolderFile[],
    listed: ReadonlyMap<string, FolderFile>,
  ): Promise<Pick<Layout, 'placed' | 'leftOut'>> {
    if (listed.get(metadataName)?.read() === 'unreadable') {
      throw new ConfdeskError('disk-failed', say('links.unreadable-metadata', { path: metadataName }));
    }
    const layout = await layOut(files, { namespace: this.link.namespace, decode: this.decode, fixedTop: true });
    const keys = layout.leftOut.some(({ reason }) => reason === 'outside-group') ? this.keysByPath() : undefined;
    const [placed, leftOut]: [Placed[], LeftOut[]] = [layout.placed, []];
    for (const each of layout.leftOut) {
      const [file, key] = [listed.get(each.path), each.reason === 'outside-group' ? keys?.get(each.path) : undefined];
      if (file && key) placed.push({ file, path: each.path, key, described: undefined });
      else leftOut.push(each);
    }
    return { placed, leftOut };
  }

  private async list(): Promise<FolderFile[]> {
    const startedAt = performance.now();
    const files = await listFolder(this.link.path, 2);
    this.listMs = performance.now() - startedAt;
    this.folders = new Set(files.flatMap(({ path }) => path.split('/').slice(0, -1).slice(0, 1)));
    return files;
  }
}

function withoutText(result: ConfigFile | LeftOut): ConfigFile | LeftOut {
  return 'config' in result && result.config ? { ...result, config: undefined } : result;
}

async function sortOut(results: readonly (ConfigFile | LeftOut)[]): Promise<Look> {
  const configs = new Map<string, ConfigFile>();
  const leftOut: LeftOut[] = [];
  const duplicates = new Set<ConfigFile>();
  await inSlices(results, (result) => {
    if (!('md5' in result)) return void leftOut.push(result);
    const id = keyId(result.placed.key);
    const rival = configs.get(id);
    if (rival) duplicates.add(rival).add(result);
    else configs.set(id, result);
  });
  for (const {
    placed: { path, key },
  } of duplicates) {
    configs.delete(keyId(key));
    leftOut.push({ path, key, outcome: 'invalid', reason: 'duplicate' });
  }
  return { configs, leftOut };
}
