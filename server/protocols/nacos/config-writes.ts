/** Publishing and deleting in Nacos's terms, for HTTP and gRPC alike. */
import type { Grant } from '../../core/access/grant.ts';
import type { Client } from '../../core/clients/client.ts';
import { splitList } from '../../formats/split-list.ts';
import type { Details } from '../../model/config-details.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { parseConfigType, type ConfigType } from '../../model/config-type.ts';
import { releaseIn, type Author, type GrayTarget } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { grayTargetFor, maxTagLength, tagGrayName } from '../../model/gray-target.ts';
import { inEnglish } from '../../model/messages/message.ts';
import type { Params } from '../../net/params.ts';
import type { Caller } from '../serve-call.ts';
import { checkNacosName } from './keys.ts';

const casFailureMessage = 'Cas publish fail, server md5 may have changed.';

type Writer = Caller & { readonly grant: Grant };

export interface NacosPublication {
  readonly key: ConfigKey;
  readonly content: string;
  readonly casMd5: string | undefined;
  readonly betaIps: string | undefined;
  /** `tag`, `type`, `desc` and the like. */
  readonly extras: Params;
}

export function authorOf({ identity }: Client, user?: string): Author {
  return { via: identity.protocol, ip: identity.ip, user: user?.slice(0, 128) };
}

export async function publish({ core, client, exchange, grant }: Writer, publication: NacosPublication): Promise<void> {
  const { key, content, casMd5, betaIps, extras } = publication;
  exchange.key = key;
  const gray = grayTarget(betaIps, extras.optional('tag'));
  exchange.gray = gray?.name;
  const details = detailsOf(extras, client);
  const encryptedDataKey = extras.optional('encryptedDataKey');
  const author = authorOf(client, grant.username ?? extras.optional('src_user') ?? extras.optional('srcUser'));

  exchange.md5 = await core.configs.edit(author, (editor) => {
    // Nacos creates a missing config whatever the MD5, and Dubbo and Sentinel count on it.
    const expectedMd5 = casMd5 !== undefined && releaseIn(editor.get(key), gray) ? casMd5 : undefined;
    try {
      const after = editor.publish({ content, details, encryptedDataKey, gray, expectedMd5, ...key });
      return releaseIn(after, gray)?.md5;
    } catch (error) {
      if (!(error instanceof ConfdeskError) || error.code !== 'conflict') throw error;
      throw new ConfdeskError('conflict', inEnglish(casFailureMessage), { cas: true }, { cause: error });
    }
  });
}

/** Nacos 1.x takes `tag` as the tag and 2.x as the gray release's name; both work here. */
export async function remove(
  { core, client, exchange, grant }: Writer,
  key: ConfigKey,
  tag: string | undefined,
): Promise<void> {
  exchange.key = key;
  exchange.gray = tag?.slice(0, 128);
  await core.configs.edit(authorOf(client, grant.username), (editor) =>
    tag === undefined ? editor.remove(key) : editor.stopGray(key, tagGrayName(tag)) || editor.stopGray(key, tag),
  );
}

export function tagParam(params: Params): string | undefined {
  const tag = params.optional('tag');
  return tag === undefined ? undefined : checkNacosName('tag', tag, maxTagLength);
}

function grayTarget(betaIps: string | undefined, tag: string | undefined): GrayTarget | undefined {
  if (betaIps !== undefined) return grayTargetFor({ kind: 'ip', values: splitList(betaIps) });
  if (tag === undefined) return undefined;
  checkNacosName('tag', tag, maxTagLength);
  return grayTargetFor({ kind: 'tag', tag });
}

function detailsOf(extras: Params, client: Client): Partial<Details> {
  // SDKs send blank fields that mean nothing. A push from another Confdesk says when they clear the value.
  const blank = extras.optional('replaceDetails') === 'true' ? '' : undefined;
  return {
    type: typeOf(extras.optional('type'), client),
    description: extras.optional('desc') ?? blank,
    appName: extras.optional('appName') ?? blank,
    tags: extras.optional('config_tags') ?? extras.optional('configTags') ?? blank,
    use: extras.optional('use') ?? blank,
    effect: extras.optional('effect') ?? blank,
    schema: extras.optional('schema') ?? blank,
  };
}

function typeOf(name: string | undefined, client: Client): ConfigType | undefined {
  const type = name === undefined ? undefined : parseConfigType(name);
  // The Java SDK fills in `text` whenever the app gave no type.
  return type === 'text' && client.identity.sdk === 'java' ? undefined : type;
}
