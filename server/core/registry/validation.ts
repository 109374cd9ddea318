import { maxKeyLengths } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { leaseTimesOf, maxWeight, type Instance, type ServiceKey } from '../../model/service.ts';
import { checkLength, checkName } from '../configs/validation.ts';
import type { Overlay, ServiceSettings } from './model.ts';

const maxMetadataLength = 16_384;

function expect(holds: boolean, field: string, message: string): void {
  if (!holds) throw new ConfdeskError('invalid', message, { field });
}

export function checkServiceKey({ namespace, group, name }: ServiceKey): void {
  checkName('namespace', namespace, maxKeyLengths.namespace);
  checkName('group', group, maxKeyLengths.group);
  checkName('service name', name, 512);
  // Clients join the group, the name and the clusters with @@, and split them again.
  const joinable = (text: string): boolean => !/\s|@@|^@|@$/.test(text);
  expect(joinable(group), 'group', 'A group cannot hold white space or @@, or start or end with @.');
  expect(joinable(name), 'name', 'A service name cannot hold white space or @@, or start or end with @.');
}

export function checkCluster(cluster: string): void {
  expect(/^[\w.-]{1,64}$/.test(cluster), 'cluster', 'A cluster name is 1 to 64 letters, digits, "-", "_" or ".".');
}

export function checkPort(port: number): void {
  expect(Number.isInteger(port) && port >= 0 && port <= 65_535, 'port', 'A port is a whole number from 0 to 65535.');
}

export function checkOverlay({ weight = 1, metadata = {} }: Overlay): void {
  expect(weight >= 0 && weight <= maxWeight, 'weight', `A weight is a number from 0 to ${maxWeight}.`);
  checkLength('metadata', Object.entries(metadata).flat().join(''), maxMetadataLength);
}

export function checkInstance(instance: Instance): void {
  expect(/^[!-~]{1,255}$/.test(instance.ip), 'ip', 'An instance needs an IP address or a host name, without spaces.');
  checkPort(instance.port);
  checkCluster(instance.cluster);
  checkOverlay(instance);
  checkLength('instanceId', instance.instanceId, 1024);
  const { beatMs, unhealthyMs, expiryMs } = leaseTimesOf(instance.metadata);
  expect(
    beatMs <= Math.min(unhealthyMs, expiryMs),
    'metadata',
    'preserved.heart.beat.interval must not exceed preserved.heart.beat.timeout or preserved.ip.delete.timeout.',
  );
}

export function checkSettings({ protectThreshold, metadata, clusters }: ServiceSettings): void {
  expect(protectThreshold >= 0 && protectThreshold <= 1, 'protectThreshold', 'A protection threshold is from 0 to 1.');
  checkOverlay({ metadata });
  for (const [name, cluster] of Object.entries(clusters)) {
    checkCluster(name);
    checkPort(cluster.probePort ?? 0);
    checkOverlay(cluster);
  }
}
