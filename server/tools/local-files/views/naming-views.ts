import { describeEras, erasOf, type ServiceName } from '../../../client/layouts/index.ts';
import { failoverDataOf } from '../edit/naming-plans.ts';
import type { Inventory } from '../inventory.ts';
import { serviceId } from '../naming-folder.ts';
import { viewOf, type FileView } from './file-view.ts';

export interface ServiceView {
  readonly id: string;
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
  readonly services: readonly ServiceView[];
}

export function namingViews(inventory: Inventory): NamingView[] {
  return [...inventory.namingFolders.values()].map((naming) => ({
    folder: naming.folder,
    namespace: naming.namespace,
    readers: describeEras(naming.sdk === 'java' ? naming.eras : erasOf(naming.sdk)),
    hasSwitch: naming.sdk === 'java',
    onFor: describeEras(naming.erasOn),
    switches: naming.switches.map((file) => viewOf(inventory, file)),
    services: [...naming.services.values()].map((service) => ({
      id: serviceId(service.name),
      name: service.name,
      cache: service.cache && viewOf(inventory, service.cache),
      failover: [...new Set([failoverDataOf(service), ...service.failover])].flatMap((file) =>
        file ? viewOf(inventory, file) : [],
      ),
    })),
  }));
}
