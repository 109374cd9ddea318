import { randomUUID } from 'node:crypto';
import type { NacosHttp } from '../../../client/nacos-http.ts';
import { jsonObject } from '../../../client/refusal.ts';
import { keyId } from '../../../model/config-key.ts';
import { typeFromExtension } from '../../../model/config-type.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import type { ImportItem, PortableConfig } from '../../../model/transfer.ts';
import { md5Of } from '../../../runtime/md5.ts';
import type { Target } from '../../../transfer/plan.ts';
import { readItems } from '../../../transfer/sources/read.ts';
import { readZip } from '../../../transfer/sources/zip.ts';
import { zipConfigs } from '../../../transfer/write.ts';
import type { RemoteServer, RemoteWrite } from './server.ts';

const call = { path: '/v1/cs/configs', timeoutMs: 120_000 };

/** One zip each way, so that an import is one write there. */
export class RemoteConfdesk implements RemoteServer {
  readonly atomic = true;

  constructor(private readonly http: NacosHttp) {}

  async read(namespace: string, group?: string): Promise<PortableConfig[]> {
    const { body } = await this.http.ok({ ...call, query: { exportV2: true, tenant: namespace, group } });
    const items = await readItems(await readZip(body), { namespace });
    return items.flatMap((item) => ('config' in item ? item.config : []));
  }

  async targets(namespace: string): Promise<Map<string, Target>> {
    const configs = await this.read(namespace);
    return new Map(
      configs.map((config) => [
        keyId(config),
        { ...config, md5: md5Of(config.content), details: config.details ?? {} },
      ]),
    );
  }

  screen(item: ImportItem): ImportItem {
    return item;
  }

  async write({ namespace, configs, policy, targets }: RemoteWrite): Promise<void> {
    // A zip's metadata always names a type, which must not replace the one that a plain file leaves alone.
    const typed = configs.map((config) => {
      const type = config.details?.type ?? targets.get(keyId(config))?.details.type ?? typeFromExtension(config.dataId);
      return { ...config, details: { ...config.details, type } };
    });
    const boundary = randomUUID();
    const { body } = await this.http.ok({
      ...call,
      method: 'POST',
      query: { import: true, namespace, policy },
      headers: { 'Content-Type': `multipart/form-data; boundary=${boundary}` },
      body: Buffer.concat([
        Buffer.from(`--${boundary}\r\nContent-Disposition: form-data; name="file"; filename="configs.zip"\r\n\r\n`),
        await zipConfigs(typed),
        Buffer.from(`\r\n--${boundary}--\r\n`),
      ]),
    });
    const answer = jsonObject(body.toString()) as
      { code?: number; message?: string; data?: { failData?: unknown } } | undefined;
    if (answer?.code !== 200) throw new ConfdeskError('invalid', answer?.message ?? 'The server refused the import.');
    if (answer.data?.failData) {
      throw new ConfdeskError('conflict', 'Configs were changed on the server meanwhile, so nothing was imported.');
    }
  }
}
