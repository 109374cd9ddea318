import { describeEras, erasOf, type ServiceName } from '../../../client/layouts/index.ts';
import { mapInSlices } from '../../../runtime/slices.ts';
import { failoverDataOf } from '../edit/naming-plans.ts';
import type { Inventory } from '../inventory.ts';
import { problemsOf } from '../problems.ts';
import { viewOf, type FileView } from './file-view.ts';

export interface ServiceRow {
  readonly id: string;
  readonly hasFailover: boolean;
  readonly misleading: boolean;
}

export interface ServiceView {
  readonly name: Required<ServiceName>;
  readonly cache: FileView | undefined;
  /** The one that holds the service's data comes first. */
  readonly failover: readonly FileView[];
}

export interface NamingView {
  readonly folder: string;
  readonly namespace: string;
  readonly readers: string;
  readonly hasSwitch: boolean;
  /** The versions for which failover is on. Empty while it is off. */
  readonly onFor: string;
  readonly switches: readonly FileView[];
  readonly services: readonly ServiceRow[];
}

export function namingViews(inventory: Inventory): Promise<NamingView[]> {
  return mapInSlices(inventory.namingFolders.values(), (naming) => ({
    folder: naming.folder,
    namespace: naming.namespace,
    readers: describeEras(naming.sdk === 'java' ? naming.eras : erasOf(naming.sdk)),
    hasSwitch: naming.sdk === 'java',
    onFor: describeEras(naming.erasOn),
    switches: naming.switches.map((file) => viewOf(inventory, file)),
    services: Array.from(naming.services, ([id, { cache, failover }]) => ({
      id,
      hasFailover: failover.length > 0,
      misleading: [cache, ...failover].some((file) => file && problemsOf(inventory, file).length > 0),
    })),
  }));
}

/** Null once its files are gone. */
export function serviceView(inventory: Inventory, folder: string, id: string): ServiceView | null {
  const service = inventory.namingFolders.get(folder)?.services.get(id);
  if (!service) return null;
  return {
    name: service.name,
    cache: service.cache && viewOf(inventory, service.cache),
    failover: [...new Set([failoverDataOf(service), ...service.failover])].flatMap((file) =>
      file ? viewOf(inventory, file) : [],
    ),
  };
}
