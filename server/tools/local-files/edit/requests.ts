/** The changes that the console and the command line can ask for, and the plan for each. */
import { eraOf, parseSdk, serverIdsOf, streamNameIn } from '../../../client/layouts/index.ts';
import type { ConfigKey } from '../../../model/config-key.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say } from '../../../model/messages/message.ts';
import type { Inventory } from '../inventory.ts';
import type { SdkFile } from '../model.ts';
import type { NamingInstance } from '../naming-data.ts';
import { isOfServer, type Place } from '../places.ts';
import { problemsOf, type ServerValues } from '../problems.ts';
import { planClear, planEdit, planFailover, planRemoval, planToggle } from './config-plans.ts';
import { instancesIn, planInstances, planSwitchOff, planSwitchOn, type InstanceSource } from './naming-plans.ts';
import type { Proposal } from './plan.ts';
import type { ChangeRequest } from './request-schema.ts';
import { chooseNaming, choosePlace, type ScannedRoots } from './targets.ts';

/** What only a running server can add. */
export interface Sources {
  readonly server?: ServerValues;
  readonly registry?: (namespace: string, group: string, service: string) => readonly NamingInstance[];
}

/** A request can name only a file that the scan found. */
export function scannedFile(inventory: Inventory, path: string): SdkFile {
  const file = inventory.at(path);
  if (!file) throw new ConfdeskError('not-found', say('files.not-scanned', { path }), { path });
  return file;
}

function refuseStreamName(key: ConfigKey, platform: NodeJS.Platform): void {
  const field = streamNameIn(key, platform);
  if (field) throw new ConfdeskError('invalid', say('files.colon-on-windows', { name: key[field] }), { field });
}

export function planFor(
  disk: ScannedRoots,
  request: ChangeRequest,
  { server, registry }: Sources,
): Proposal | Promise<Proposal> {
  const { inventory } = disk;
  switch (request.action) {
    case 'set-failover':
      refuseStreamName(request.key, disk.platform);
      return planFailover(
        inventory,
        choosePlace(disk, request.key, request),
        request.key,
        request.content,
        request.dataKey,
      );
    case 'clear-failover': {
      const { key, sdk, serverAddr } = request;
      const era = sdk === undefined ? undefined : eraOf(parseSdk(sdk));
      // Go and Python share a layout, and a folder may not show which of them it is.
      const fitsSdk = ({ eras, cache }: Place): boolean =>
        !era || eras.includes(era) || (era.layout === 'flat' && cache.layout === 'flat');
      return planClear(
        inventory,
        key,
        (place) => fitsSdk(place) && (serverAddr === undefined || isOfServer(place, serverIdsOf(serverAddr)) !== false),
      );
    }
    case 'edit':
      return planEdit(inventory, scannedFile(inventory, request.path), request.content);
    case 'toggle':
      return planToggle(inventory, scannedFile(inventory, request.path));
    case 'remove':
      return planRemoval(
        inventory,
        request.paths.map((path) => scannedFile(inventory, path)),
      );
    case 'clear-snapshots': {
      const files = request.key ? inventory.filesOf(request.key) : inventory.files;
      const isOutdated = (file: SdkFile): boolean =>
        problemsOf(inventory, file, server).some(({ code }) => code === 'stale' || code === 'deleted');
      const snapshots = files.filter((file) => file.kind === 'snapshot' && file.config && file.md5 !== undefined);
      return planRemoval(inventory, request.onlyOutdated ? snapshots.filter(isOutdated) : snapshots);
    }
    case 'switch': {
      const { naming, eras } = chooseNaming(disk, request);
      if (!request.on) return planSwitchOff(naming);
      const sources: Record<'cache' | 'registry', InstanceSource> = {
        cache: ({ cache }) => instancesIn(cache),
        registry: ({ name }) => registry?.(naming.namespace, name.group, name.service) ?? [],
      };
      return planSwitchOn(naming, eras, request.fillFrom && sources[request.fillFrom]);
    }
    case 'set-instances':
      return planInstances(chooseNaming(disk, request).naming, request.name, request.instances);
  }
}
