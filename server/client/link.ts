import { version } from '../../package.json';
import { Label, type Labels } from '../model/label-rule.ts';
import { simulatedIdName } from '../wire/simulated.ts';
import type { ContentPool } from './config/content-pool.ts';
import { NacosHttp, type NacosHttpOptions } from './nacos-http.ts';
import { Timeline } from './timeline.ts';

export type ClientProtocol = 'http' | 'grpc';

/** The Java client whose behaviour and files each transport follows. */
export const imitatedVersions = { http: '1.4.8', grpc: '2.5.1' } as const;

/** Java allows 3 s, but thousands of simulated clients take turns on one thread. */
export const requestTimeoutMs = 10_000;

export interface LinkOptions extends NacosHttpOptions {
  /** Default `http`, which is long polling. */
  readonly protocol?: ClientProtocol;
  readonly appName?: string;
  /** The address that the client claims, for gray rules. */
  readonly ip?: string;
  /** HTTP carries only `Vipserver-Tag`. */
  readonly labels?: Labels;
  readonly simulatedId?: string;
  readonly contents?: ContentPool;
}

/** What a config or naming client needs to reach its servers, whichever the protocol. */
export class Link {
  readonly protocol: ClientProtocol;
  readonly namespace: string;
  readonly http: NacosHttp;
  readonly timeline = new Timeline();

  /** With `http`, it shares another link's login and server list. */
  constructor(
    readonly options: LinkOptions,
    http?: NacosHttp,
  ) {
    this.protocol = options.protocol ?? 'http';
    this.namespace = options.namespace ?? '';
    const identity = presentFields({
      'Client-AppName': options.appName,
      'Client-Version': this.clientVersion('http'),
      'X-Real-IP': options.ip,
      [Label.tag]: options.labels?.[Label.tag],
      [simulatedIdName]: options.simulatedId,
      ...options.headers,
    });
    // Node writes header text as Latin-1, and servers read it as UTF-8.
    for (const [name, value] of Object.entries(identity)) identity[name] = Buffer.from(value).toString('latin1');
    this.http = http ?? new NacosHttp({ ...options, headers: identity });
  }

  /** Only a simulated client passes for Java. */
  clientVersion(protocol: ClientProtocol): string {
    if (this.options.simulatedId === undefined) return `Confdesk/${version}`;
    return protocol === 'http' ? imitatedVersions.http : `Nacos-Java-Client:v${imitatedVersions.grpc}`;
  }

  close(): void {
    this.timeline.stop();
    this.http.close();
  }
}

export function presentFields(fields: Readonly<Record<string, string | undefined>>): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter((field): field is [string, string] => Boolean(field[1])));
}
