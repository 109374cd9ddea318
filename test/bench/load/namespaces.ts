/** Whole namespaces of configs, and Nacos's HTTP calls that move them. */
import type { PortableConfig } from '../../../server/model/transfer.ts';
import { zipConfigs } from '../../../server/transfer/exports/write.ts';
import { expectEqual } from '../two-sizes.ts';
import { newContent } from './configs.ts';

/** About 1 KB each, every fourth in Chinese, and no two alike, since equal content is stored once. */
export function manyConfigs(namespace: string, count: number): PortableConfig[] {
  return Array.from({ length: count }, (_, n) => ({
    namespace,
    group: `GROUP_${n % 20}`,
    dataId: n % 4 ? `service-${n}.yaml` : `服务-${n}.yaml`,
    content:
      n % 4 ? newContent().text : `${'# 订单服务的连接池与超时设置\n'.repeat(24)}${newContent().text.slice(-24)}`,
    details: { type: 'yaml', description: `Settings of service ${n}` },
  }));
}

/** YAML of about this many megabytes. */
export function largeText(megabytes: number, seed = 0): string {
  const route = (n: number) => `route-${n}:\n  uri: lb://service-${n * 7 + seed}\n  path: /api/v1/${n}/**\n`;
  return Array.from({ length: megabytes * 16_000 }, (_, n) => route(n)).join('');
}

export const configsUrl = (port: number, query: string) => `http://127.0.0.1:${port}/nacos/v1/cs/configs?${query}`;

/** Makes the zip, and returns the call that imports it. */
export async function zipImport(port: number, configs: readonly PortableConfig[]): Promise<() => Promise<void>> {
  const body = new FormData();
  body.set('file', new Blob([new Uint8Array(await zipConfigs(configs))]), 'configs.zip');
  const url = configsUrl(port, `import=true&policy=OVERWRITE&namespace=${configs[0]!.namespace}`);
  return async () => {
    const answer: any = await (await fetch(url, { method: 'POST', body })).json();
    expectEqual(`Imported (${answer.message})`, answer.data.succCount, configs.length);
  };
}

export const seed = async (port: number, configs: readonly PortableConfig[]) => (await zipImport(port, configs))();
