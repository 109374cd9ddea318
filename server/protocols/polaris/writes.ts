/** In Polaris, create and update write only the draft, and publish releases it. */
import type { ConfigEditor, Publication } from '../../core/configs/editor.ts';
import type { Details } from '../../model/config-details.ts';
import { describeKey, type ConfigKey } from '../../model/config-key.ts';
import { parseConfigType } from '../../model/config-type.ts';
import { exists, type StoredConfig } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish } from '../../model/messages/message.ts';
import { md5Of } from '../../runtime/md5.ts';
import type { PolarisCall } from './call.ts';
import { Code, refusal, succeeded } from './codes.ts';
import { toGrayTarget } from './gray-rule.ts';
import { echoKey, keyToWrite } from './keys.ts';
import type { Answer, DraftRequest, FileContent, FileName, ReleaseRequest, UpsertRequest } from './schema.ts';
import { encodeTags, isInternal } from './tags.ts';

const via = 'polaris';

type Plan = (editor: ConfigEditor, key: ConfigKey, current: StoredConfig | undefined) => void;

export function createFile(call: PolarisCall, file: DraftRequest): Promise<Answer> {
  return edit(call, { ...file, fileName: file.name }, (editor, key, current) => {
    if (current) throw refusal(Code.exists, `${describeKey(key)} already exists.`);
    editor.saveDraft(key, file.content ?? '', '', detailsOf(file));
  });
}

export function updateFile(call: PolarisCall, file: DraftRequest): Promise<Answer> {
  return edit(call, { ...file, fileName: file.name }, (editor, key, current) => {
    if (!current) throw missing(key);
    refuseConsoleDraft(current);
    editor.saveDraft(key, file.content ?? '', current.formal?.md5 ?? '', detailsOf(file));
  });
}

export function publishFile(call: PolarisCall, request: ReleaseRequest): Promise<Answer> {
  const { configs } = call.core;
  return edit(call, request, (editor, key, current) => {
    const source = current?.draft ?? current?.formal;
    if (!current || !source) throw missing(key);
    refuseConsoleDraft(current);
    const saved = configs.get(key);
    // Only saved text can be read.
    if (source.hash !== (saved?.draft ?? saved?.formal)?.hash) throw conflict(key, 'is being changed. Try again.');
    const { releaseType = '', betaLabels = [] } = request;
    // Taking a misspelt gray release for a full one would reach every client.
    if (releaseType !== 'gray' && (betaLabels.length > 0 || !['', 'normal'].includes(releaseType))) {
      throw refusal(Code.badRequest, 'The release type must be gray, or else empty and without beta labels.');
    }
    const gray = releaseType === 'gray' ? toGrayTarget(betaLabels) : undefined;
    const encryptedDataKey = current.draft ? undefined : current.formal?.encryptedDataKey;
    refuseEncryption(request);
    release(call, editor, {
      ...key,
      content: configs.text(source),
      details: current.draft?.details,
      encryptedDataKey,
      gray,
    });
  });
}

export async function upsertFile(call: PolarisCall, file: UpsertRequest): Promise<Answer> {
  const { content = '', md5 } = file;
  await edit(call, file, (editor, key, current) => {
    const ownDraft = current?.draft?.via === via ? current.draft : undefined;
    const held = ownDraft ?? current?.formal;
    // Java sends an empty MD5 and Go that of the new content when the app sets no condition.
    if (held && md5 && md5 !== held.md5 && md5 !== md5Of(content)) throw conflict(key, 'was changed meanwhile.');
    if (ownDraft) editor.discardDraft(key);
    release(call, editor, { content, details: detailsOf(file), ...key });
  });
  return { configFile: echoKey(keyToWrite(file), file.namespace), ...succeeded };
}

async function edit({ core, client, exchange }: PolarisCall, name: FileName, plan: Plan): Promise<Answer> {
  const key = (exchange.key = keyToWrite(name));
  await core.configs.edit({ via, ip: client.identity.ip }, (editor) => {
    const current = editor.get(key);
    plan(editor, key, current && exists(current) ? current : undefined);
  });
  return succeeded;
}

function release({ exchange }: PolarisCall, editor: ConfigEditor, publication: Publication): void {
  if (editor.get(publication)?.grays.length)
    throw conflict(publication, 'has a gray release. Stop it in the console first.');
  const { formal, grays } = editor.publish(publication);
  exchange.gray = grays[0]?.name;
  exchange.md5 = (grays[0] ?? formal)?.md5;
}

/** The console saves as its user types. An app must neither overwrite that text nor release it half done. */
function refuseConsoleDraft(config: StoredConfig): void {
  if (config.draft && config.draft.via !== via)
    throw conflict(config, 'has a draft in the console. Publish or discard it there.');
}

function refuseEncryption({ encrypted, encryptAlgo, tags }: FileContent): void {
  if (
    encrypted ||
    encryptAlgo ||
    tags?.some((tag) => isInternal(tag) && /encrypt|datakey/.test(tag.key ?? '') && tag.value !== 'false')
  ) {
    throw refusal(Code.cannotEncrypt, 'Confdesk does not encrypt files, and so has not stored this one.');
  }
}

/** What the request leaves out is kept, as with any publish. */
function detailsOf(file: FileContent): Partial<Details> {
  refuseEncryption(file);
  const { format = '', comment, tags = [] } = file;
  return { type: parseConfigType(format), description: comment || undefined, tags: encodeTags(tags) || undefined };
}

function missing(key: ConfigKey): ConfdeskError {
  return new ConfdeskError('not-found', inEnglish(`${describeKey(key)} does not exist.`));
}

function conflict(key: ConfigKey, what: string): ConfdeskError {
  return new ConfdeskError('conflict', inEnglish(`${describeKey(key)} ${what}`));
}
