import { keyId } from '../../../model/config-key.ts';
import { apiIdOf, type StoredConfig } from '../../../model/config.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { explainBlock, explainNoConfig, explainRow } from '../../../model/messages/import-rows.ts';
import { inEnglish, wordsOf } from '../../../model/messages/message.ts';
import {
  conflictPolicies,
  holdsNoConfig,
  transferLimits,
  type ConflictPolicy,
  type ImportItem,
  type ImportPlan,
  type Outcome,
} from '../../../model/transfer.ts';
import { parseClientJson } from '../../../net/json.ts';
import { illegalParam, Params } from '../../../net/params.ts';
import { parseUpload } from '../../../net/upload.ts';
import { mapInSlices } from '../../../runtime/slices.ts';
import { portableConfigs } from '../../../transfer/exports/collect.ts';
import { zipConfigs, type ZipFormat } from '../../../transfer/exports/write.ts';
import { importIfUnchanged } from '../../../transfer/import-if-unchanged.ts';
import { applyImport } from '../../../transfer/import.ts';
import { readItems } from '../../../transfer/sources/read.ts';
import { readZip } from '../../../transfer/sources/zip.ts';
import { json, type ClientCall, type Reply } from '../../http-route.ts';
import { authorOf } from '../config-writes.ts';
import { tenantParam, toKey, toNamespace, v1Fields, v3Fields } from '../keys.ts';
import { filterConfigs } from './config-filter.ts';
import { rest, result } from './envelopes.ts';

type Api = 'v1' | 'v3';

const cloneFields = {
  v1: { id: 'cfgId', dataId: 'dataId', group: 'group' },
  v3: { id: 'configId', dataId: 'targetDataId', group: 'targetGroupName' },
} as const;
const FailureCode = { badMetadata: 100002, unparsable: 100004, noData: 100005, nothingSelected: 100006 } as const;

export async function exportZip(call: ClientCall, api: Api, format: ZipFormat): Promise<Reply> {
  const { core, params } = call;
  const ids = params.list('ids');
  const byId = ids.length > 0 ? configsById(call) : undefined;
  const chosen = byId
    ? [...new Set(ids)].flatMap((id) => byId.get(id) ?? [])
    : await filterConfigs(core.configs, params, api === 'v1' ? v1Fields : v3Fields, true);
  const time = new Date(core.now()).toISOString().replace(/\D/g, '').slice(0, 14);
  return {
    status: 200,
    contentType: 'application/zip',
    body: await zipConfigs(await portableConfigs(core.configs, chosen), format),
    headers: ['Content-Disposition', `attachment;filename=nacos_config_export_${time}.zip`],
  };
}

export async function importZip(call: ClientCall, api: Api): Promise<Reply> {
  if (call.body.length === 0) return failed(call, FailureCode.noData, 'The request has no file.');
  const { fields, file } = await parseUpload(call.request.headers, call.body);
  if (!file) return failed(call, FailureCode.noData, 'The request has no part named `file`.');
  const params = new Params((name) => call.params.raw(name) ?? fields.get(name));
  const namespace = targetNamespace(params);
  let items: ImportItem[];
  try {
    items = await readItems(await readZip(file), { namespace, encoding: params.optional('encoding'), verbatim: true });
  } catch (error) {
    if (!(error instanceof ConfdeskError)) throw error;
    return failed(call, error.facts.metadata ? FailureCode.badMetadata : FailureCode.unparsable, error.message);
  }
  return apply({ ...call, params }, api, items, 'import success');
}

export async function clone(call: ClientCall, api: Api): Promise<Reply> {
  const fields = cloneFields[api];
  const namespace = targetNamespace(call.params);
  const byId = configsById(call);
  const picks = new Params(() => parseSelection(call.body)).objects('body', transferLimits.files);
  if (picks.length === 0) return failed(call, FailureCode.nothingSelected, 'No config is selected.');
  const picked = picks.flatMap((pick) => byId.get(pick.required(fields.id)) ?? []);
  const sources = new Map((await portableConfigs(call.core.configs, picked)).map((config) => [keyId(config), config]));
  const items = await mapInSlices(picks, (pick): ImportItem => {
    const id = pick.required(fields.id);
    const stored = byId.get(id);
    const source = stored && sources.get(keyId(stored));
    if (!source) return { path: id, outcome: 'ignored', reason: 'no-config' };
    const group = pick.optional(fields.group) ?? source.group;
    const key = toKey({ tenant: namespace, group, dataId: pick.optional(fields.dataId) ?? source.dataId });
    return { path: `${key.group}/${key.dataId}`, config: { ...source, ...key } };
  });
  return apply(call, api, items, 'Clone Completed Successfully');
}

function parseSelection(body: Buffer): unknown {
  try {
    return parseClientJson(body.toString() || '[]');
  } catch {
    throw new ConfdeskError('invalid', inEnglish('The body is not JSON.'));
  }
}

function configsById({ core }: ClientCall): Map<string, StoredConfig> {
  return new Map(core.configs.list().map((config) => [String(apiIdOf(config)), config]));
}

/** Nacos has three names for it, and ignoring one would silently aim at the default namespace. */
function targetNamespace(params: Params): string {
  return toNamespace(params.optional('namespace') ?? tenantParam(params, v3Fields));
}

function policyOf(params: Params): ConflictPolicy {
  const name = params.optional('policy')?.toLowerCase() ?? 'abort';
  const policy = conflictPolicies.find((candidate) => candidate === name);
  if (!policy) throw illegalParam('policy', 'it should be ABORT, SKIP or OVERWRITE');
  return policy;
}

async function apply(call: ClientCall, api: Api, items: readonly ImportItem[], message: string): Promise<Reply> {
  const { core, client, params } = call;
  const policy = policyOf(params);
  // Not an app's own publish, which would stand in front of a followed server's config.
  const author = { ...authorOf(client, params.optional('src_user')), via: 'import' };
  const seen = params.optional('confdeskSeen');
  const plan = await (seen === undefined
    ? applyImport(core.configs, items, { policy }, author)
    : importIfUnchanged(core.configs, items, { policy }, author, seen));
  if (plan.counts.invalid > 0) return failed(call, FailureCode.unparsable, wordsOf(explainBlock(plan)));
  if (holdsNoConfig(plan)) return failed(call, FailureCode.noData, wordsOf(explainNoConfig(plan)));
  return api === 'v1' ? rest(countsOf(plan, policy), message) : result(countsOf(plan, policy));
}

function countsOf({ rows, blocked }: ImportPlan, policy: ConflictPolicy): Record<string, unknown> {
  const named = (wanted: readonly Outcome[]): { dataId?: string; group?: string }[] =>
    rows.filter(({ outcome }) => wanted.includes(outcome)).map(({ dataId, group }) => ({ dataId, group }));
  const done: Outcome[] = blocked
    ? []
    : ['create', 'update', ...(policy === 'overwrite' ? ['unchanged' as const] : [])];
  const skipData = named((['create', 'update', 'unchanged', 'skip'] as const).filter((kind) => !done.includes(kind)));
  const failData = named(['conflict']);
  const unrecognizedData = rows
    .filter(({ outcome, reason }) => outcome === 'ignored' && reason !== 'system-file')
    .map((row) => ({ itemName: row.path, reason: wordsOf(explainRow(row)) }));
  return {
    succCount: named(done).length,
    skipCount: skipData.length,
    ...(failData.length > 0 && { failData }),
    ...(skipData.length > 0 && { skipData }),
    ...(unrecognizedData.length > 0 && { unrecognizedCount: unrecognizedData.length, unrecognizedData }),
  };
}

/** Nacos answers these with status 200. */
function failed({ exchange }: ClientCall, code: number, message: string): Reply {
  exchange.outcome = 'refused';
  exchange.note = message;
  return json({ code, message, data: { succCount: 0 } });
}
