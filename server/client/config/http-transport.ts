import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { requestTimeoutMs, type Link } from '../link.ts';
import type { HttpRequest } from '../nacos-http.ts';
import type { ConfigCache } from './cache.ts';
import { LongPoll, type LongPollSettings } from './long-poll.ts';
import type { ConfigName, ConfigTransport, Publication, ServedConfig } from './model.ts';

const path = '/v1/cs/configs';
const textOf = (bytes: Buffer): string => bytes.toString();

export class HttpTransport implements ConfigTransport {
  private readonly polls: LongPoll[] = [];

  constructor(
    private readonly link: Link,
    private readonly cache: ConfigCache,
    private readonly settings: LongPollSettings,
  ) {}

  async query(name: ConfigName): Promise<ServedConfig | undefined> {
    const response = await this.link.http.request({ path, query: this.fields(name), timeoutMs: requestTimeoutMs });
    if (response.status === 404) return undefined;
    if (response.status !== 200) throw this.link.http.refusal(response);
    const { 'config-type': type = 'text', 'encrypted-data-key': key } = response.headers;
    const content = this.link.options.contents?.decode(response.body, textOf) ?? textOf(response.body);
    return { content, type: String(type), encryptedDataKey: key?.toString() };
  }

  publish(name: ConfigName, { casMd5, content, type, encryptedDataKey }: Publication): Promise<void> {
    const form = { ...this.fields(name), content, type, encryptedDataKey };
    return this.write({ method: 'POST', path, form, headers: casMd5 === undefined ? {} : { casMd5 } });
  }

  remove(name: ConfigName): Promise<void> {
    return this.write({ method: 'DELETE', path, query: this.fields(name), repeatable: true });
  }

  /** A held poll is not interrupted: a new key waits for the next cycle. */
  entriesChanged(): void {
    for (const batch of this.cache.batches.slice(this.polls.length)) {
      this.polls.push(new LongPoll(this.link, this.cache, batch, this.settings));
    }
  }

  checkNow(): void {
    for (const poll of this.polls) poll.interrupt();
  }

  close(): void {
    this.polls.length = 0;
  }

  private fields({ dataId, group }: ConfigName): Record<string, string | undefined> {
    return { dataId, group, tenant: this.link.namespace || undefined };
  }

  private async write(request: HttpRequest): Promise<void> {
    const { body, server } = await this.link.http.ok(request);
    if (body.toString().trim() !== 'true') {
      throw new ConfdeskError('invalid', say('remotes.unconfirmed', { server }));
    }
  }
}
