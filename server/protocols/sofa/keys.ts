import { namespaceOf } from '../../model/config-key.ts';
import type { ServiceKey } from '../../model/service.ts';

/** Names a provide-data record, and also a service. */
export interface RecordKey {
  readonly dataId: string;
  readonly instanceId: string;
  readonly group: string;
}

export const idSeparator = '#@#';
export const defaultInstanceId = 'DEFAULT_INSTANCE_ID';
const defaultNamespace = namespaceOf('');

export function dataInfoId({ dataId, instanceId, group }: RecordKey): string {
  return [dataId, instanceId, group].join(idSeparator);
}

/** Returns nothing unless it has exactly three parts. */
export function parseDataInfoId(id: string): RecordKey | undefined {
  const [dataId, instanceId, group, ...rest] = id.split(idSeparator);
  return dataId && instanceId && group && rest.length === 0 ? { dataId, instanceId, group } : undefined;
}

/** Where SOFARegistry keeps its own settings. */
export function systemKey(dataId: string): RecordKey {
  return { dataId, instanceId: '9600', group: 'CONFIG' };
}

export const tokensKey = systemKey('admin.api.token');

/** An instanceId is SOFARegistry's word for a tenant. */
export function toServiceKey({ dataId, instanceId, group }: RecordKey): ServiceKey {
  return { namespace: instanceId === defaultInstanceId ? defaultNamespace : instanceId, group, name: dataId };
}

export function fromServiceKey({ namespace, group, name }: ServiceKey): RecordKey {
  return { dataId: name, instanceId: namespace === defaultNamespace ? defaultInstanceId : namespace, group };
}
