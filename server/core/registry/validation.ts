import { maxKeyLengths } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { leaseTimesOf, maxWeight, type Instance, type ServiceKey } from '../../model/service.ts';
import { checkLength, checkName } from '../configs/validation.ts';
import type { Overlay, ServiceSettings } from './model.ts';

const maxMetadataLength = 16_384;

function expect(holds: boolean, field: string, reason: Message): void {
  if (!holds) throw new ConfdeskError('invalid', reason, { field });
}

export function checkServiceKey({ namespace, group, name }: ServiceKey): void {
  checkName('namespace', namespace, maxKeyLengths.namespace);
  checkName('group', group, maxKeyLengths.group);
  checkName('service name', name, 512);
  // Clients join the group, the name and the clusters with @@, and split them again.
  const joinable = (text: string): boolean => !/\s|@@|^@|@$/.test(text);
  expect(joinable(group), 'group', say('services.bad-group'));
  expect(joinable(name), 'name', say('services.bad-name'));
}

export function checkCluster(cluster: string): void {
  expect(/^[\w.-]{1,64}$/.test(cluster), 'cluster', say('services.bad-cluster'));
}

export function checkPort(port: number): void {
  expect(Number.isInteger(port) && port >= 0 && port <= 65_535, 'port', say('services.bad-port'));
}

export function checkOverlay({ weight = 1, metadata = {} }: Overlay): void {
  expect(weight >= 0 && weight <= maxWeight, 'weight', say('services.bad-weight', { max: maxWeight }));
  checkLength('metadata', Object.entries(metadata).flat().join(''), maxMetadataLength);
}

export function checkInstance(instance: Instance): void {
  expect(/^[!-~]{1,255}$/.test(instance.ip), 'ip', say('services.bad-ip'));
  checkPort(instance.port);
  checkCluster(instance.cluster);
  checkOverlay(instance);
  checkLength('instanceId', instance.instanceId, 1024);
  const { beatMs, unhealthyMs, expiryMs } = leaseTimesOf(instance.metadata);
  expect(beatMs <= Math.min(unhealthyMs, expiryMs), 'metadata', say('services.bad-lease-times'));
}

export function checkSettings({ protectThreshold, metadata, clusters }: ServiceSettings): void {
  expect(protectThreshold >= 0 && protectThreshold <= 1, 'protectThreshold', say('services.bad-threshold'));
  checkOverlay({ metadata });
  for (const [name, cluster] of Object.entries(clusters)) {
    checkCluster(name);
    checkPort(cluster.probePort ?? 0);
    checkOverlay(cluster);
  }
}
