import type { Grant } from '../../core/access/grant.ts';
import type { Watch } from '../../core/watch/hub.ts';
import { defaultNamespace, isNacosName, maxKeyLengths, type ConfigKey } from '../../model/config-key.ts';
import { illegalParam, type Params } from '../../net/params.ts';
import type { NacosKey } from '../../wire/nacos-listening.ts';

/** What each API calls the parts of a key. */
export interface KeyFields {
  readonly group: string;
  readonly namespace: string;
}

export const v1Fields: KeyFields = { group: 'group', namespace: 'tenant' };
export const v2Fields: KeyFields = { group: 'group', namespace: 'namespaceId' };
export const v3Fields: KeyFields = { group: 'groupName', namespace: 'namespaceId' };

export function checkNacosName(field: string, name: string, maxLength: number): string {
  if (name.length > maxLength) throw illegalParam(field, `the param length should not exceed ${maxLength}`);
  if (!isNacosName(name)) throw illegalParam(field, 'illegal characters should not appear in the param');
  return name;
}

/** Like Nacos, this also takes `null`, which is what an unset Java variable turns into. */
export function toNamespace(tenant: string | undefined): string {
  if (!tenant || /^(\s*|public|null)$/i.test(tenant)) return defaultNamespace;
  return checkNacosName('namespaceId/tenant', tenant, maxKeyLengths.namespace);
}

export function toKey({ dataId, group, tenant }: NacosKey): ConfigKey {
  return {
    namespace: toNamespace(tenant),
    group: checkNacosName('group', group, maxKeyLengths.group),
    dataId: checkNacosName('dataId', dataId, maxKeyLengths.dataId),
  };
}

export function tenantParam(params: Params, fields: KeyFields): string {
  // Scripts mix the two names up, and ignoring one would silently aim at the default namespace.
  return params.optional(fields.namespace) ?? params.optional('tenant') ?? params.optional('namespaceId') ?? '';
}

/** A request's values, and what its caller may do. */
export interface Asking {
  readonly params: Params;
  readonly grant: Grant;
}

/** Throws unless the caller may use the key's namespace. */
export function grantedKey(grant: Grant, spelled: NacosKey): ConfigKey {
  const key = toKey(spelled);
  grant.namespace(key.namespace);
  return key;
}

export function grantedNamespace(grant: Grant, tenant: string | undefined): string {
  return grant.namespace(toNamespace(tenant));
}

export function keyParams({ params, grant }: Asking, fields: KeyFields): ConfigKey {
  return grantedKey(grant, {
    dataId: params.required('dataId'),
    group: params.required(fields.group),
    tenant: tenantParam(params, fields),
  });
}

/** SDKs find their entry by the literal tenant that they listened with. */
export function echoKey({ holding: { key }, spelling }: Watch): NacosKey {
  return { dataId: key.dataId, group: key.group, tenant: spelling };
}
