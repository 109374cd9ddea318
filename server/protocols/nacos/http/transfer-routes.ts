/** Export, import and clone. Their code loads at the first request. */
import { transferLimits } from '../../../model/transfer.ts';
import type { Route } from '../../http-route.ts';

type Calls = typeof import('./transfer-calls.ts');
const calls = (): Promise<Calls> => import('./transfer-calls.ts');

const upload = { method: 'POST', rawBody: { maxBytes: transferLimits.totalBytes } } as const;
const selection = { method: 'POST', rawBody: { maxBytes: 16 * 1024 * 1024 } } as const;
const v1 = '/v1/cs/configs';
const v3 = '/v3/admin/cs/config';

export const transferRoutes: readonly Route[] = [
  {
    method: 'GET',
    path: v1,
    when: ['export', 'true'],
    handle: async (call) => (await calls()).exportZip(call, 'v1', 'v1'),
  },
  {
    method: 'GET',
    path: v1,
    when: ['exportV2', 'true'],
    handle: async (call) => (await calls()).exportZip(call, 'v1', 'v2'),
  },
  { method: 'GET', path: `${v3}/export`, handle: async (call) => (await calls()).exportZip(call, 'v3', 'v2') },
  { ...upload, path: v1, when: ['import', 'true'], handle: async (call) => (await calls()).importZip(call, 'v1') },
  { ...upload, path: `${v3}/import`, handle: async (call) => (await calls()).importZip(call, 'v3') },
  { ...selection, path: v1, when: ['clone', 'true'], handle: async (call) => (await calls()).clone(call, 'v1') },
  { ...selection, path: `${v3}/clone`, handle: async (call) => (await calls()).clone(call, 'v3') },
];
