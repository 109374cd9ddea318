import { eventually } from '../../compat/support/eventually.ts';
import { md5 } from '../../compat/support/open-api.ts';
import { expectContent, group, newContent, type Content } from './configs.ts';
import { HttpConnection, type HttpReply } from './http-connection.ts';

const path = '/nacos/v1/cs/configs';
const readHeaders = { 'User-Agent': 'confdesk-bench' };
const formHeaders = { ...readHeaders, 'Content-Type': 'application/x-www-form-urlencoded' };
const pollHeaders = { ...formHeaders, 'Long-Pulling-Timeout': '30000' };

/** A POST if it has a form. */
export interface Call {
  path: string;
  headers: Record<string, string>;
  form?: string;
}

const refusal = (what: string, { status, body }: HttpReply) =>
  new Error(`${what} was answered ${status}: ${body.slice(0, 100)}`);

/** Nacos's v1 config calls. Each one throws unless the answer is right. */
export class HttpClient extends HttpConnection {
  protected request({ path, headers, form }: Call): Promise<HttpReply> {
    let head = `${path} HTTP/1.1\r\nHost: 127.0.0.1\r\n`;
    for (const name in headers) head += `${name}: ${headers[name]}\r\n`;
    return this.send(
      form === undefined ? `GET ${head}\r\n` : `POST ${head}Content-Length: ${form.length}\r\n\r\n${form}`,
    );
  }

  async read(dataId: string, expected: Content): Promise<void> {
    const reply = await this.request({ path: `${path}?dataId=${dataId}&group=${group}`, headers: readHeaders });
    if (reply.status !== 200) throw refusal('A read', reply);
    expectContent(dataId, reply.body, expected);
  }

  /** Nacos can serve the old value for a moment after a publish. */
  readSoon(dataId: string, expected: Content): Promise<void> {
    return eventually(() => this.read(dataId, expected), { intervalMs: 5, timeoutMs: 20_000 });
  }

  async publish(dataId: string, content = newContent()): Promise<Content> {
    const form = `dataId=${dataId}&group=${group}&content=${content.formEncoded}`;
    const reply = await this.request({ path, headers: formHeaders, form });
    if (reply.status !== 200 || reply.body !== 'true') throw refusal('A publish', reply);
    return content;
  }

  /** Publishes new content to each name and waits until all of it can be read. */
  async seed(dataIds: string[]): Promise<Content[]> {
    const contents: Content[] = [];
    for (const dataId of dataIds) contents.push(await this.publish(dataId));
    for (const [index, dataId] of dataIds.entries()) await this.readSoon(dataId, contents[index]!);
    return contents;
  }

  /** Holds a long poll until the config differs from `held`. */
  async poll(dataId: string, held: Content): Promise<void> {
    const form = `Listening-Configs=${dataId}%02${group}%02${md5(held.text)}%01`;
    const reply = await this.request({ path: `${path}/listener`, headers: pollHeaders, form });
    if (reply.status !== 200 || !reply.body.startsWith(`${dataId}%02${group}`)) throw refusal('A poll', reply);
  }
}
