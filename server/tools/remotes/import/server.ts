import type { ConflictPolicy, ImportItem, PortableConfig } from '../../../model/transfer.ts';
import type { Target } from '../../../transfer/plan.ts';

/** A server reached over the Nacos protocol, as `import` and `export` need it. */
export interface RemoteServer {
  /** Whether a failed write leaves no trace. */
  readonly atomic: boolean;
  read(namespace: string, group?: string): Promise<PortableConfig[]>;
  /** What the server holds under these configs' keys, by key id. */
  targets(namespace: string, configs: readonly PortableConfig[]): Promise<Map<string, Target>>;
  /** The item, or why this server could not take it. */
  screen(item: ImportItem): ImportItem;
  write(write: RemoteWrite): Promise<void>;
}

export interface RemoteWrite {
  readonly namespace: string;
  readonly configs: readonly PortableConfig[];
  readonly policy: ConflictPolicy;
  /** What the plan was made against. */
  readonly targets: ReadonlyMap<string, Target>;
}
