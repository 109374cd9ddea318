import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  cacheFolder,
  configPaths,
  eraOf,
  namingCachePath,
  namingFailoverPath,
  parseSdk,
  readSwitch,
} from '../../server/client/layouts/index.ts';

const uuid = '0f8fad5b-d9cb-469f-a165-70867728950e';
const paths = (sdk: string, namespace: string, address = '127.0.0.1:8848', dataId = 'a') =>
  configPaths(cacheFolder('/h', parseSdk(sdk)), parseSdk(sdk), address, { namespace, group: 'G', dataId });

test.each([
  ['java@1.4.8', 'dev', 'nacos/config/fixed-127.0.0.1_8848-dev_nacos/data/config-data-tenant/dev/G/a'],
  ['java@2.0.3', '', 'nacos/config/config_rpc_client_nacos/data/config-data/G/a'],
  ['java@2.2.3', uuid, `nacos/config/fixed-${uuid}-127.0.0.1_8848_nacos/data/config-data-tenant/${uuid}/G/a`],
  ['java@2.5.1', '', 'nacos/config/Config-fixed-127.0.0.1_8848_nacos/data/config-data/G/a'],
  [
    'java@2.5.1',
    uuid,
    `nacos/config/Config-fixed-${uuid}-121cce1757e57ebc65203fe997d90017_nacos/data/config-data-tenant/${uuid}/G/a`,
  ],
  ['java@3.2.1', '', 'nacos/config/Config-fixed-public-127.0.0.1_8848_nacos/data/config-data-tenant/public/G/a'],
  ['go@2.3.5', '', 'cache/config/a@@G@@_failover'],
  ['python@1.0.0', 'dev', 'nacos-data/data/a+G+dev'],
  ['python@3.2.0', 'dev', 'nacos/cache/config/a@@G@@dev_failover'],
])('%s with namespace "%s" reads its failover file at %s', (sdk, namespace, path) => {
  expect(paths(sdk, namespace).failover).toBe(join('/h', path));
});

test('addresses keep their order and get the default port', () => {
  expect(paths('java@2.2.3', '', 'http://b:1, a').snapshot).toContain('fixed-b_1-a_8848_nacos');
});

test.each(['..', '.', 'a/b', 'a\\b', '', 'a\0'])('the dataId %j makes no path', (dataId) => {
  expect(() => paths('java@2.5.1', '', 'a', dataId)).toThrow(/cannot be an SDK's file name/);
});

test('a partial version means the newest of its line', () => {
  const versions = ['java', 'java@1', 'java@1.x', 'java@2.2', 'Java@v2.1.0-BETA', 'go@2.3'].map(parseSdk);
  expect(versions.map(({ version }) => version)).toEqual(['3.0.0', '1.4.1', '1.4.1', '2.2.4', '2.1.0', '2.3.0']);
  expect(() => parseSdk('rust@1')).toThrow(/is not an SDK/);
});

test('the line of the switch that counts depends on the version', () => {
  const read = (text: string) =>
    ['2.2.3', '2.3.2', '2.5.1'].map((version) => readSwitch(text, eraOf({ sdk: 'java', version })));
  expect(read('1\r\n0\r\n')).toEqual([false, true, true]);
  expect(read('0\n 1 ')).toEqual([true, true, false]);
  expect(read('\uFEFF1')).toEqual([undefined, undefined, undefined]);
});

test('naming files are named as Java names them', () => {
  const name = { group: 'G', service: 'a b/c', clusters: 'c1,c2' };
  expect(namingCachePath('/n', name)).toBe(join('/n/G%40%40a+b%2Fc@@c1,c2'));
  expect(namingFailoverPath('/n', name)).toBe(join('/n/failover/G@@a+b%2Fc@@c1,c2'));
});
