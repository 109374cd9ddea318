import { illegalParam, Params } from '../../net/params.ts';
import type { HttpCall, Route } from '../http-route.ts';
import { adminRoute, bodyText, parseJson, rawBody, succeeded } from './admin-route.ts';
import { dataInfoId, parseDataInfoId, type RecordKey } from './keys.ts';
import { parseStrings } from './processors.ts';
import { Records, switchKey } from './records.ts';

const dataIdBlacklistKey = switchKey('serviceBlacklist');

function keyParams(params: Params): RecordKey {
  return {
    dataId: params.required('dataId'),
    instanceId: params.required('instanceId'),
    group: params.required('group'),
  };
}

const bodyParams = (call: HttpCall): Params => Params.ofJson(parseJson(bodyText(call), 'The body'));

function put(call: HttpCall): Promise<void> {
  const record = bodyParams(call);
  return new Records(call.core).put(keyParams(record), record.required('data'), record.integer('version'));
}

function remove(call: HttpCall): Promise<void> {
  const record = bodyParams(call);
  // Unused, but a script that leaves it out would fail against SOFARegistry.
  record.integer('version');
  return new Records(call.core).remove(keyParams(record));
}

function query({ core, params }: HttpCall): object {
  const key = parseDataInfoId(params.required('dataInfoId'));
  if (!key) throw illegalParam('dataInfoId', 'it should be dataId#@#instanceId#@#group, with each # sent as %23');
  return { ...succeeded, data: new Records(core).get(key) ?? null };
}

function editDataIdBlacklist({ core, params }: HttpCall, adding: boolean): Promise<void> {
  const id = dataInfoId(keyParams(params));
  return new Records(core).rewrite(dataIdBlacklistKey, (data) =>
    JSON.stringify([...parseStrings(data).filter((other) => other !== id), ...(adding ? [id] : [])]),
  );
}

export const provideDataRoutes: Route[] = [
  adminRoute('POST', '/persistentData/put', put, { rawBody }),
  adminRoute('POST', '/persistentData/remove', remove, { rawBody }),
  adminRoute('GET', '/persistentData/query', query),
  adminRoute('POST', '/datainfoid/blacklist/add', (call) => editDataIdBlacklist(call, true), { needsToken: true }),
  adminRoute('POST', '/datainfoid/blacklist/delete', (call) => editDataIdBlacklist(call, false), { needsToken: true }),
  adminRoute('GET', '/datainfoid/blacklist/query', ({ core }) => ({
    ...succeeded,
    data: parseStrings(new Records(core).get(dataIdBlacklistKey)?.data),
  })),
];
