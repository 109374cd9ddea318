import type { OverriddenKey } from '../../../core/serving.ts';
import { maskValue } from '../../../formats/secrets.ts';
import type { Properties } from '../../../formats/parse.ts';
import { isAtLeast } from '../../../formats/version-numbers.ts';
import { isNacosName, keyId, namespaceOf, type ConfigKey } from '../../../model/config-key.ts';
import type { ConfigType } from '../../../model/config-type.ts';
import { ConfdeskError } from '../../../model/errors.ts';
import { say, type Message } from '../../../model/messages/message.ts';
import type { NearMatch } from '../../doctor/near-matches.ts';
import { lookUp, type Answer } from '../../local-files/look-up.ts';
import { StartFailure, type Notes } from '../notes.ts';
import type { Release } from '../releases.ts';
import { afterCharset } from './charset.ts';
import { loadDocuments, noteInvisibleText } from './documents.ts';
import type { Connection } from './nacos-settings.ts';
import type { NacosFacts } from './source.ts';

export interface ServedConfig {
  readonly content: string;
  readonly hasGray?: boolean;
  readonly overrides?: readonly OverriddenKey[];
}

/** The server whose configs are explained. */
export interface ConfigServer {
  /** `host:port` of the server that answers for an app with these settings. */
  nameFor(connection: Connection): string;
  /** Undefined for a missing config. Throws `denied`, `unreachable`, or `not-found` if the context path serves no configs. */
  read(connection: Connection, key: ConfigKey): Promise<ServedConfig | undefined>;
  /** The configs that a missing one may have been meant for, the nearest first. */
  nearMatches?(connection: Connection, key: ConfigKey): Promise<readonly NearMatch[]>;
}

export interface NacosOptions {
  /** Undefined to see the app with its server down. */
  readonly server: ConfigServer | undefined;
  /** The folder that holds the Java client's `nacos/`. */
  readonly home: string;
  readonly release: Release;
  readonly boot: string;
  readonly client: string;
  /** The JVM's default charset, if it was given. */
  readonly charset?: string;
  /** The app runs on Windows, where that charset is often not UTF-8. */
  readonly onWindows?: boolean;
  readonly notes: Notes;
  /** Text to take in place of the server's. */
  readonly edit?: { readonly key: ConfigKey; readonly content: string; readonly beatsFailover: boolean };
}

export interface Wanted extends Pick<NacosFacts, 'group' | 'dataId' | 'loadedBy' | 'required' | 'refreshes'> {
  /** Chooses the parser. */
  readonly extension: string;
}

export interface AskedConfig {
  readonly facts: NacosFacts;
  readonly connection: Connection;
  readonly path?: string;
  /** Why it gives no keys, or why that is unknown. */
  readonly reason?: Message;
  near?: { readonly key: ConfigKey; readonly hint: Message };
}

export interface NacosConfig extends AskedConfig {
  readonly documents: Properties[];
  /** What the app's client or parser throws. */
  readonly failure?: Message;
}

interface Text {
  readonly origin: NacosFacts['origin'];
  readonly content?: string;
  readonly path?: string;
  readonly denied?: boolean;
  /** Why the text cannot be known. */
  readonly unknown?: Message;
}

const formats: Record<string, ConfigType> = {
  properties: 'properties',
  yaml: 'yaml',
  yml: 'yaml',
  json: 'json',
  xml: 'xml',
};

/** A key with nothing after its colon, above an indented key or list item. */
const nestedYaml = /^[\w.-]+:[ \t]*\r?\n +(- |[\w.-]+:)/m;

/** Reads configs as the app's Nacos client does: the failover file, else the server, else the snapshot. */
export class NacosConfigs {
  /** Spring Cloud Alibaba makes one client, with the first settings that it binds. */
  settings: Connection | undefined;
  /** `refresh-enabled` as the first import saw it. */
  refreshEnabled: boolean | undefined;
  /** The settings of the first read. */
  connection: Connection | undefined;
  private readonly byKey = new Map<string, AskedConfig>();
  private readonly listened = new Map<string, boolean>();
  private serverIsDown = false;

  constructor(private readonly options: NacosOptions) {}

  /** Each config once, in the order of asking. */
  get asked(): AskedConfig[] {
    return [...this.byKey.values()];
  }

  load(settings: Connection, wanted: Wanted): Promise<NacosConfig> {
    return this.loadFrom((this.settings ??= settings), wanted);
  }

  /** Of a config that is listed several times, the first to be loaded decides. */
  isListenedTo(key: ConfigKey): boolean {
    return this.listened.get(keyId(key)) === true;
  }

  /** For a config that the app turns out not to ask for. */
  forget(key: ConfigKey): void {
    this.byKey.delete(keyId(key));
  }

  async loadFrom(connection: Connection, wanted: Wanted): Promise<NacosConfig> {
    this.connection ??= connection;
    const config = await this.fetch(connection, wanted);
    const id = keyId(config.facts);
    // An import that fails is not registered at all.
    if (!this.listened.has(id) && !(config.failure && wanted.loadedBy === 'import'))
      this.listened.set(id, wanted.refreshes);
    if (!this.byKey.get(id)?.facts.required) this.byKey.set(id, config);
    return config;
  }

  private async fetch(connection: Connection, { extension, ...wanted }: Wanted): Promise<NacosConfig> {
    const { notes } = this.options;
    const { dataId, group } = wanted;
    const key = { namespace: namespaceOf(connection.namespace), group: group.trim(), dataId };
    const placeholder = /\$\{[^}]*\}|@[\w.-]+@/.exec(Object.values(key).join(' '))?.[0];
    const isValid = isNacosName(dataId) && isNacosName(key.group);
    const unasked: Text = {
      origin: 'server',
      unknown: placeholder ? say('explain.name-unresolved', { placeholder }) : undefined,
    };
    const { origin, content, path, denied, unknown } =
      isValid && !placeholder ? await this.read(connection, key) : unasked;
    const outcome = (status: NacosFacts['status'], documents: Properties[] = [], failure?: Message): NacosConfig => {
      return { facts: { ...wanted, ...key, origin, status }, connection, path, documents, failure, reason: failure };
    };

    if (unknown) {
      notes.add('warning', 'config-unknown', { dataId, reason: unknown });
      return { ...outcome('unknown'), reason: unknown };
    }
    if (origin === 'failover') notes.add('warning', 'failover', { dataId, path: path ?? '' });
    if (denied) {
      notes.add('warning', 'denied', { dataId });
      return outcome('denied', [], say('explain.config-denied', { dataId }));
    }
    try {
      if (!isValid) throw new StartFailure(say('explain.bad-config-name', { dataId, group }));
      if (!content) return outcome('missing');
      const type = Object.entries(formats).find(([ending]) => extension.toLowerCase().endsWith(ending))?.[1];
      if (type) return outcome('loaded', this.parse(dataId, this.inCharset(wanted, content, type), type));
      notes.add('warning', 'unknown-format', { dataId, extension });
      return { ...outcome('unknown-format'), reason: say('explain.no-parser', { extension }) };
    } catch (error) {
      if (!(error instanceof StartFailure)) throw error;
      notes.add('warning', 'invalid-config', { dataId, reason: error.reason });
      return outcome('invalid', [], error.reason);
    }
  }

  private async read(connection: Connection, key: ConfigKey): Promise<Text> {
    const { server, edit, notes } = this.options;
    const { failover, snapshot } = this.filesOf(connection, key) ?? {};
    const edited = edit && keyId(edit.key) === keyId(key) ? edit : undefined;
    if (failover && !edited?.beatsFailover) return { origin: 'failover', content: failover.text, path: failover.path };
    if (edited) return { origin: 'server', content: edited.content };

    if (server && !this.serverIsDown) {
      try {
        const config = await server.read(connection, key);
        for (const override of config?.overrides ?? []) noteOverride(notes, key.dataId, override);
        if (config?.hasGray) notes.add('info', 'gray-release', { dataId: key.dataId });
        return { origin: 'server', content: config?.content };
      } catch (error) {
        if (!(error instanceof ConfdeskError)) throw error;
        if (error.code === 'denied') return { origin: 'server', denied: true };
        if (error.code === 'not-found') return this.readPastWrongPath(connection, key, error.reason);
        if (error.code !== 'unreachable') throw error;
        this.serverIsDown = true;
        notes.add('warning', 'unreachable', { server: server.nameFor(connection) });
      }
    }
    return { origin: 'snapshot', content: snapshot?.text, path: snapshot?.path };
  }

  /** From 2.0 the client reads over gRPC, and needs the context path only to log in. */
  private async readPastWrongPath(connection: Connection, key: ConfigKey, reason: Message): Promise<Text> {
    if (!connection.contextPath || !isAtLeast(this.options.client, '2.0')) return { origin: 'server', unknown: reason };
    this.options.notes.add('warning', 'wrong-path', { path: connection.contextPath });
    return this.read({ ...connection, contextPath: '' }, key);
  }

  /** Properties are escaped to ASCII beforehand, and the starter for Spring Boot parses text, not bytes. */
  private inCharset({ dataId, loadedBy }: Omit<Wanted, 'extension'>, content: string, type: ConfigType): string {
    const { charset, onWindows, notes, release } = this.options;
    const isParsedFromBytes =
      loadedBy !== 'boot-starter' && (release.ownParsers ? type === 'yaml' : type !== 'properties');
    if (!isParsedFromBytes || !/[^\0-\x7F]/.test(content)) return content;
    if (charset === undefined) {
      if (onWindows) notes.add('warning', 'charset-risk', { dataId });
      return content;
    }
    const text = afterCharset(content, charset);
    if (text === undefined) throw new StartFailure(say('explain.wrong-charset', { dataId, charset }));
    if (text !== content) notes.add('warning', 'charset-garbles', { dataId, charset });
    return text;
  }

  /** Undefined where the folder's name cannot be known, or the key can be no file's name. */
  private filesOf({ serverAddr, endpoint, namespace }: Connection, key: ConfigKey): Answer | undefined {
    const names = [key.namespace, key.group, key.dataId];
    if (endpoint || names.some((name) => !isNacosName(name) || /^\.+$/.test(name))) return undefined;
    const sdk = { sdk: 'java', version: this.options.client } as const;
    return lookUp({ home: this.options.home, sdk, serverAddr, key: { ...key, namespace } });
  }

  private parse(dataId: string, content: string, type: ConfigType): Properties[] {
    const { boot, release, notes } = this.options;
    noteInvisibleText(dataId, content, type, notes);
    if (type === 'properties' && nestedYaml.test(content)) notes.add('warning', 'read-as-properties', { dataId });
    const text = type === 'properties' ? asPropertiesLoaderSees(content, release) : content;
    const documents = loadDocuments(dataId, text, type, boot);
    if (type !== 'json') return documents;

    const entries = documents.flatMap((document) => [...document]);
    if (entries.length === 0 || entries.some(([key]) => /^(\[\d+\]|$)/.test(key))) {
      throw new StartFailure(say('explain.not-json-object', { dataId }));
    }
    // Spring Cloud Alibaba lets `x.value` stand for `x` too.
    const shortened = entries.flatMap(([key, value]) =>
      /\.value$/i.test(key) ? [[key.slice(0, -6), value] as const] : [],
    );
    return [new Map([...new Map([...entries, ...shortened])].filter(([, { kind }]) => kind !== 'null'))];
  }
}

/** The loader reads ISO-8859-1. Non-ASCII text is escaped beforehand, but white space is not. */
function asPropertiesLoaderSees(content: string, { garblesProperties }: Release): string {
  const garbled = garblesProperties ? /[^\0-\x7F]+/g : /[\u1680\u2000-\u2006\u2008-\u200A\u2028\u2029\u205F\u3000]/g;
  return content.replace(garbled, (text) => Buffer.from(text).toString('latin1')).replace(/^\uFEFF/, '\\uFEFF');
}

function noteOverride(notes: Notes, dataId: string, { key, theirs }: OverriddenKey): void {
  if (key === undefined) notes.add('info', 'override-whole', { dataId });
  else if (typeof theirs === 'string') notes.add('info', 'override', { dataId, key, theirs: maskValue(key, theirs) });
  else notes.add('info', theirs === null ? 'override-added' : 'override-unknown', { dataId, key });
}
