import { randomUUID } from 'node:crypto';
import { defaultNamespace, tenantOf } from '../../../model/config-key.ts';
import { ConfdeskError, type ErrorCode } from '../../../model/errors.ts';
import { json, type ClientCall, type Reply, type Route } from '../../http-route.ts';
import { grantedNamespace, toNamespace } from '../keys.ts';
import type { View } from './config-views.ts';
import { failedResult, rest, result, ResultCode } from './envelopes.ts';

const v1Path = '/v1/console/namespaces';
const v2Path = '/v2/console/namespace';
const v3Path = '/v3/admin/core/namespace';
/** Nacos reports this default without enforcing it, and neither do we. */
const quota = 200;

const reading = { method: 'GET', shared: 'read' } as const;

type Spelling = (namespace: string) => string;
type Answers = Partial<Record<ErrorCode, (message: string) => Reply>>;

const v1Answers: Answers = { exists: () => json(false), conflict: () => json(false), 'not-found': () => json(false) };
const namespaceMissing = (message: string): Reply => failedResult(404, ResultCode.namespaceMissing, message);

export const namespaceRoutes: Route[] = [
  { ...reading, path: v1Path, handle: (call) => rest(list(call, tenantOf)) },
  { ...reading, path: v1Path, when: ['show', 'all'], handle: (call) => show(call, tenantOf, json) },
  {
    ...reading,
    path: v1Path,
    when: ['checkNamespaceIdExist', 'true'],
    handle: (call) => json(has(call, 'customNamespaceId')),
  },
  { method: 'POST', path: v1Path, handle: (call) => settle(create(call, 'customNamespaceId'), json, v1Answers) },
  {
    method: 'PUT',
    path: v1Path,
    handle: (call) => settle(update(call, 'namespace', 'namespaceShowName'), json, v1Answers),
  },
  { method: 'DELETE', path: v1Path, handle: (call) => settle(remove(call), json, v1Answers) },
  ...enveloped(v2Path, tenantOf, (message) => failedResult(400, ResultCode.illegalNamespace, message)),
  ...enveloped(v3Path, String, (message) => failedResult(500, ResultCode.namespaceExists, message)),
  { ...reading, path: `${v3Path}/check`, handle: (call) => result(Number(has(call, 'namespaceId'))) },
];

function enveloped(path: string, spell: Spelling, exists: (message: string) => Reply): Route[] {
  const answers: Answers = { exists, 'not-found': namespaceMissing };
  return [
    { ...reading, path: `${path}/list`, handle: (call) => result(list(call, spell)) },
    { ...reading, path, handle: (call) => show(call, spell, result) },
    { method: 'POST', path, handle: (call) => settle(create(call, 'namespaceId'), result, answers) },
    { method: 'PUT', path, handle: (call) => settle(update(call, 'namespaceId', 'namespaceName'), result, answers) },
    { method: 'DELETE', path, handle: (call) => settle(remove(call), result, answers) },
  ];
}

function list({ core, grant }: ClientCall, spell: Spelling): View[] {
  const granted = core.namespaces.list().filter(({ id }) => grant.covers(id));
  return granted.map(({ id, name, description, configCount }) => ({
    namespace: spell(id),
    namespaceShowName: name,
    namespaceDesc: id === defaultNamespace ? 'Default Namespace' : description,
    quota,
    configCount,
    type: id === defaultNamespace ? 0 : 2,
  }));
}

function show(call: ClientCall, spell: Spelling, wrap: (data: unknown) => Reply): Reply {
  const id = grantedNamespace(call.grant, call.params.raw('namespaceId'));
  const view = list(call, spell).find(({ namespace }) => namespace === spell(id));
  return view ? wrap(view) : namespaceMissing(`There is no namespace ${id}.`);
}

function has({ core, params, grant }: ClientCall, field: string): boolean {
  const id = params.optional(field);
  return id !== undefined && core.namespaces.get(grantedNamespace(grant, id)) !== undefined;
}

function create({ core, params }: ClientCall, idField: string): Promise<void> {
  const id = toNamespace(params.optional(idField)?.trim() ?? randomUUID());
  return core.namespaces.create({
    id,
    name: params.required('namespaceName'),
    description: params.raw('namespaceDesc') ?? '',
  });
}

function update({ core, params }: ClientCall, idField: string, nameField: string): Promise<void> {
  const id = toNamespace(params.required(idField));
  const description = params.raw('namespaceDesc') ?? core.namespaces.get(id)?.description ?? '';
  return core.namespaces.update({ id, name: params.required(nameField), description });
}

/** As in Nacos, deleting what is not there succeeds. */
async function remove({ core, params }: ClientCall): Promise<void> {
  const id = toNamespace(params.required('namespaceId'));
  if (core.namespaces.get(id)) await core.namespaces.remove(id);
}

async function settle(change: Promise<void>, wrap: (data: unknown) => Reply, answers: Answers): Promise<Reply> {
  try {
    await change;
    return wrap(true);
  } catch (error) {
    const answer = error instanceof ConfdeskError ? answers[error.code]?.(error.message) : undefined;
    if (answer) return answer;
    throw error;
  }
}
