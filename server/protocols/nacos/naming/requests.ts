import type { Client } from '../../../core/clients/client.ts';
import type { Caller } from '../../../core/registry/model.ts';
import { defaultCluster, type Address, type Instance, type ServiceKey } from '../../../model/service.ts';
import { parseClientJson } from '../../../net/json.ts';
import { illegalParam, type Params } from '../../../net/params.ts';
import { readInstance, splitGroupedName } from '../../../wire/nacos-service-info.ts';
import { grantedNamespace, type Asking } from '../keys.ts';

/** gRPC calls the namespace `namespace`. */
export function serviceParams({ params, grant }: Asking, namespaceField = 'namespaceId'): ServiceKey {
  const { group, name } = splitGroupedName(params.required('serviceName'), params.optional('groupName'));
  return { namespace: grantedNamespace(grant, params.optional(namespaceField)), group, name };
}

export function addressParams(params: Params): Address {
  return { ip: params.required('ip').trim(), port: params.integer('port') };
}

export function instanceParams(params: Params): Instance {
  const instance = readInstance((name) => params.json(name));
  // The Python 1.x SDK prints its missing value.
  return instance.cluster === 'None' ? { ...instance, cluster: defaultCluster } : instance;
}

/** A form field that holds JSON. */
export function jsonParam(params: Params, name: string): unknown {
  const text = params.optional(name);
  try {
    return text === undefined ? undefined : parseClientJson(text);
  } catch {
    throw illegalParam(name, 'it should be JSON');
  }
}

export function callerOf(client: Client, address: string, ip = client.identity.ip): Caller {
  return { address, ip, client };
}

/** Dubbo asks for page 0. */
export function pageOf<Item>(params: Params, items: readonly Item[], defaultSize: number): Item[] {
  const size = params.integer('pageSize', defaultSize);
  const start = Math.max(0, params.integer('pageNo', 1) - 1) * size;
  return items.slice(start, start + size);
}
