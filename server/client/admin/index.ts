import { randomUUID } from 'node:crypto';
import type { Details } from '../../model/config-details.ts';
import { defaultNamespace, keyId, keyOf, sayKey, type ConfigKey } from '../../model/config-key.ts';
import { typeFromExtension } from '../../model/config-type.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Fields, NacosHttpOptions } from '../nacos-http.ts';
import { jsonObject } from '../refusal.ts';
import {
  configFrom,
  historyFrom,
  isFormal,
  listedFrom,
  namespaceFrom,
  pageOf,
  rowOf,
  rowsOf,
  versionFrom,
  type Page,
} from './answers.ts';
import { AdminConnection } from './connection.ts';
import { v3, type Dialect } from './dialects.ts';
import type {
  HistoryEntry,
  ListedConfig,
  OnProgress,
  RemoteConfig,
  RemoteNamespace,
  RemotePublication,
  ServerInfo,
} from './model.ts';
import { inParallel } from './parallel.ts';

export { inParallel, oneByOne } from './parallel.ts';
export type * from './model.ts';

/** The largest page that Nacos serves of a config's history. */
const nacosPageSize = 500;
const listingTries = 4;
const zipCall = { path: '/v1/cs/configs', timeoutMs: 120_000 };
/** Large, because Confdesk scans all its configs for every page, and its v3 rows carry no content. */
const confdeskPageSize = 10_000;
/** Reading one config costs about as much as listing this many. */
const listedRowsPerRead = 5;
/** Below this many configs, reading each one is quicker than finding out whether a listing would be. */
const minConfigsToList = 50;
/** Matches no content. Nacos skips compare-and-set for a missing config, so a publish with it can only create. */
const impossibleMd5 = '0'.repeat(32);

/**
 * Manages configs on Nacos 1.x, 2.x, 3.x or Confdesk. Every read goes to the server's database: the call that SDKs
 * use answers from a cache that lags a write. The default namespace is `public` here, on every version.
 */
export class AdminClient {
  private readonly connection: AdminConnection;

  constructor(options: NacosHttpOptions) {
    this.connection = new AdminConnection(options);
  }

  /** The address at which the server was found. */
  get address(): string | undefined {
    return this.connection.address;
  }

  async info(): Promise<ServerInfo> {
    return (await this.connection.server()).info;
  }

  /** Fails unless this is a Nacos server and the login works. A signed-in user who may not read `public` passes. */
  async check(): Promise<ServerInfo> {
    const { dialect } = await this.connection.server();
    await this.page(dialect, { namespace: defaultNamespace }, 1, 1).catch(async (error: unknown) => {
      if (!isDenied(error) || (await this.connection.http.login.token()) === undefined) throw error;
    });
    return this.info();
  }

  /** Undefined if this user may not list them: Nacos 3 lets only administrators. */
  async namespaces(): Promise<RemoteNamespace[] | undefined> {
    const { dialect } = await this.connection.server();
    try {
      return rowsOf(await this.connection.ask({ path: dialect.namespaceList }, true)).map(namespaceFrom);
    } catch (error) {
      if (isDenied(error) && (await this.connection.http.login.token()) !== undefined) return undefined;
      throw error;
    }
  }

  /** Creates the missing namespaces. Nacos accepts configs for an unknown one, but its console never shows them. */
  async ensureNamespaces(wanted: readonly { id: string; name?: string; description?: string }[]): Promise<void> {
    const custom = wanted.filter(({ id }) => id !== defaultNamespace);
    const known = custom.length > 0 ? await this.namespaces() : undefined;
    if (!known) return;
    const { dialect } = await this.connection.server();
    for (const { id, name = id, description } of custom) {
      if (known.some((namespace) => namespace.id === id)) continue;
      const form = { [dialect.namespaceIdField]: id, namespaceName: name, namespaceDesc: description };
      await this.connection.write({ method: 'POST', path: dialect.namespaceCreate, form }, dialect.wrapped);
    }
  }

  /**
   * Nacos's query has no `ORDER BY`, so its pages can overlap and leave gaps even while nothing changes. A listing
   * counts only if it holds as many configs as every page announced. Further tries ask for a single page, which is
   * one query, and which Nacos does not limit.
   */
  async list(namespace: string, options: { group?: string; onProgress?: OnProgress } = {}): Promise<ListedConfig[]> {
    const server = await this.connection.server();
    // Confdesk is listed through v3: a v1 page includes each config's content, and can exceed the reply limit.
    const isConfdesk = server.info.implementation === 'confdesk';
    const dialect = isConfdesk ? v3 : server.dialect;
    let pageSize = isConfdesk ? confdeskPageSize : nacosPageSize;
    for (let attempt = 0; attempt < listingTries; attempt++) {
      const found = new Map<string, ListedConfig>();
      const totals = new Set<number>();
      for (let pageNo = 1; ; pageNo++) {
        const { total, rows } = await this.page(dialect, { namespace, group: options.group }, pageNo, pageSize);
        totals.add(total);
        for (const config of rows.map((row) => listedFrom(row, namespace, dialect))) found.set(keyId(config), config);
        options.onProgress?.(found.size, total);
        if (found.size >= total || rows.length < 1 || pageNo > total) break;
      }
      if (totals.size === 1 && totals.has(found.size)) return [...found.values()];
      pageSize = Math.max(pageSize, 2 * Math.max(...totals));
    }
    const message = say('remotes.listing-unstable', { namespace });
    throw new ConfdeskError('conflict', message, { namespace });
  }

  /** The formal release with its details. */
  async read(key: ConfigKey): Promise<RemoteConfig | undefined> {
    const { dialect } = await this.connection.server();
    const { path, query } = dialect.detail;
    const row = await this.connection.ask({ path, query: { ...query, ...dialect.key(key) } }, dialect.wrapped);
    return row ? configFrom(rowOf(row), key, dialect) : undefined;
  }

  /**
   * The MD5s of these configs by key id, with no entry for a missing one. Where listing a namespace is cheaper than
   * reading each config, the result includes its other configs too. A listen request would not do: it cannot tell a
   * changed config from a missing one, and it would register us as a listener of each.
   */
  async md5s(keys: readonly ConfigKey[]): Promise<Map<string, string>> {
    const { dialect } = await this.connection.server();
    const md5s = new Map<string, string>();
    const toRead: ConfigKey[][] = [];
    for (const namespace of new Set(keys.map((key) => key.namespace))) {
      const wanted = keys.filter((key) => key.namespace === namespace);
      const total = wanted.length < minConfigsToList ? Infinity : (await this.page(dialect, { namespace }, 1, 1)).total;
      if (total > wanted.length * listedRowsPerRead) toRead.push(wanted);
      else for (const config of await this.list(namespace)) md5s.set(keyId(config), config.md5);
    }
    await inParallel(toRead.flat(), async (key) => {
      const config = await this.read(key);
      if (config) md5s.set(keyId(key), config.md5);
    });
    return md5s;
  }

  /** With `expectedMd5`, fails as `conflict` unless that is the config's MD5; empty means that there must be none. */
  async publish(publication: RemotePublication, expectedMd5?: string): Promise<void> {
    const current = await this.expect(publication, expectedMd5);
    await this.replace(current, publication, expectedMd5 !== undefined);
  }

  /** Reads a config, and fails as `conflict` if its MD5 differs. Deletes, and Nacos before 2.3, have no other check. */
  async expect(key: ConfigKey, expectedMd5: string | undefined): Promise<RemoteConfig | undefined> {
    const current = await this.read(key);
    if (expectedMd5 !== undefined && expectedMd5 !== (current?.md5 ?? '')) throw changedMeanwhile(key, expectedMd5);
    return current;
  }

  /** Replaces `current`, as `read` returned it. Its details are sent again, since Nacos clears any that a publish omits. */
  async replace(
    current: RemoteConfig | undefined,
    publication: RemotePublication,
    compareAndSet = true,
  ): Promise<void> {
    const { dialect, info } = await this.connection.server();
    const detail = (name: keyof Details): string | undefined => publication.details?.[name] ?? current?.details[name];
    const form: Fields = {
      ...dialect.key(publication),
      content: publication.content,
      encryptedDataKey: publication.encryptedDataKey,
      type: detail('type') ?? typeFromExtension(publication.dataId),
      desc: detail('description'),
      appName: detail('appName'),
      [dialect.tagsField]: detail('tags'),
      use: detail('use'),
      effect: detail('effect'),
      schema: detail('schema'),
      replaceDetails: info.implementation === 'confdesk' || undefined,
    };
    // A conditional update on 2.3.0 stores new ciphertext beside the old data key, and nobody can read it again.
    const isEncrypted = publication.dataId.startsWith('cipher-') || Boolean(publication.encryptedDataKey);
    const losesDataKey = current !== undefined && isEncrypted && /^2\.3\.0\b/.test(info.version ?? '');
    const headers = compareAndSet && !losesDataKey ? { casMd5: current?.storedMd5 ?? impossibleMd5 } : undefined;
    try {
      await this.connection.write({ method: 'POST', path: dialect.configs, form, headers }, dialect.wrapped);
    } catch (error) {
      if (!(error instanceof ConfdeskError)) throw error;
      if (error.code === 'conflict') throw changedMeanwhile(publication);
      // Tomcat drops a form that is over its limit, and Nacos then misses the first field that it looks for.
      if (!/Required .*parameter/.test(error.message)) throw error;
      const message = say('remotes.too-large', { config: sayKey(publication) });
      throw new ConfdeskError('too-large', message, error.facts);
    }
  }

  /** Returns false if there was no such config. */
  async remove(key: ConfigKey, expectedMd5?: string): Promise<boolean> {
    if (!(await this.expect(key, expectedMd5))) return false;
    const { dialect } = await this.connection.server();
    await this.connection.write({ method: 'DELETE', path: dialect.configs, query: dialect.key(key) }, dialect.wrapped);
    return true;
  }

  /** For a Confdesk, whose export shows a namespace as of one moment. */
  async exportZip(namespace: string, group?: string): Promise<Buffer> {
    return (await this.connection.http.ok({ ...zipCall, query: { exportV2: true, tenant: namespace, group } })).body;
  }

  /** For a Confdesk. Nacos's own import is not atomic, misreports conflicts and takes only 10 MB. */
  async importZip(namespace: string, zip: Buffer, policy: 'abort' | 'overwrite', seen: string): Promise<void> {
    const boundary = randomUUID();
    const { body } = await this.connection.http.ok({
      ...zipCall,
      method: 'POST',
      query: { import: true, namespace, policy, confdeskSeen: seen },
      headers: { 'Content-Type': `multipart/form-data; boundary=${boundary}` },
      body: Buffer.concat([
        Buffer.from(`--${boundary}\r\nContent-Disposition: form-data; name="file"; filename="configs.zip"\r\n\r\n`),
        zip,
        Buffer.from(`\r\n--${boundary}--\r\n`),
      ]),
    });
    const { code, message, data } = rowOf(jsonObject(body.toString()));
    if (code !== 200) throw new ConfdeskError('invalid', say('remotes.import-refused', { words: String(message) }));
    if (rowOf(data).failData) throw new ConfdeskError('conflict', say('remotes.import-overtaken'));
  }

  /** Newest first, without the changes to gray releases. */
  async history(key: ConfigKey, limit: number): Promise<HistoryEntry[]> {
    const entries: HistoryEntry[] = [];
    for await (const entry of this.historyOf(key)) if (entries.push(entry) === limit) break;
    return entries;
  }

  /** What a history entry holds, ready to be published again. */
  async version(key: ConfigKey, id: string): Promise<RemotePublication> {
    // Nacos answers another config's id with 403, as if the login were wrong.
    let isListed = false;
    for await (const entry of this.historyOf(key)) if ((isListed = entry.id === id)) break;
    const { dialect } = await this.connection.server();
    const request = { path: dialect.historyEntry, query: { ...dialect.key(key), nid: id } };
    const row = isListed && (await this.connection.ask(request, dialect.wrapped));
    if (!row) throw new ConfdeskError('not-found', say('remotes.no-history-entry', { config: sayKey(key), id }));
    return versionFrom(rowOf(row), key);
  }

  /** Requests that are under way fail as `stopped`. */
  close(): void {
    this.connection.close();
  }

  /** Fetches pages as they are needed. A publish meanwhile shifts rows to the next page, so repeated ids are skipped. */
  private async *historyOf(key: ConfigKey): AsyncGenerator<HistoryEntry> {
    const { dialect } = await this.connection.server();
    const { path, query } = dialect.historyList;
    const yielded = new Set<string>();
    for (let pageNo = 1, seen = 0; ; pageNo++) {
      const fields = { ...query, ...dialect.key(key), pageNo, pageSize: nacosPageSize };
      const { total, rows } = pageOf(await this.connection.ask({ path, query: fields }, dialect.wrapped));
      for (const entry of rows.filter(isFormal).map(historyFrom)) {
        if (!yielded.has(entry.id)) yield entry;
        yielded.add(entry.id);
      }
      if (rows.length === 0 || (seen += rows.length) >= total) return;
    }
  }

  private async page(
    dialect: Dialect,
    { namespace, group = '' }: { namespace: string; group?: string },
    pageNo: number,
    pageSize: number,
  ): Promise<Page> {
    const query = { search: 'accurate', ...dialect.key({ namespace, group, dataId: '' }), pageNo, pageSize };
    return pageOf(await this.connection.ask({ path: dialect.list, query }, dialect.wrapped));
  }
}

export function isDenied(error: unknown): boolean {
  return error instanceof ConfdeskError && error.code === 'denied';
}

/** An empty `expectedMd5` means that there should have been no such config. */
export function changedMeanwhile(key: ConfigKey, expectedMd5?: string): ConfdeskError {
  const message = say(expectedMd5 === '' ? 'remotes.exists-there' : 'remotes.changed-there', { config: sayKey(key) });
  return new ConfdeskError('conflict', message, { ...keyOf(key) });
}
