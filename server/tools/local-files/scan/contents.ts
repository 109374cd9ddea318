import { isUtf8 } from 'node:buffer';
import { FAILSAFE_SCHEMA, load as loadYaml } from 'js-yaml';
import * as z from 'zod';
import { readBytes } from '../../../core/plans/file-medium.ts';
import { ConfdeskError, systemCode } from '../../../model/errors.ts';
import type { Reason } from '../../../model/messages/file-reasons.ts';
import { say } from '../../../model/messages/message.ts';
import { md5Of } from '../../../runtime/md5.ts';
import type { Contents, Identity, SdkFile } from '../model.ts';
import { isOneLine, parseNamingData } from '../naming-data.ts';
import { throwIfShortage } from '../shortage.ts';

const goBackup = z.object({ SourceContent: z.string(), Encrypted: z.boolean().nullish() });
const javaBackup = z.object({ content: z.string(), md5: z.string(), encrypted: z.string().optional() });

/** Polaris wraps the config's text in a record. Throws if that is damaged. */
function unwrap(text: string, { sdk }: Identity): { text: string; encrypted: boolean } {
  if (sdk === 'polaris-go') {
    const backup = goBackup.parse(JSON.parse(text));
    return { text: backup.SourceContent, encrypted: backup.Encrypted === true };
  }
  if (sdk !== 'polaris-java') return { text, encrypted: false };
  const backup = javaBackup.parse(loadYaml(text, { schema: FAILSAFE_SCHEMA }));
  return { text: backup.content, encrypted: backup.encrypted === 'true' };
}

function describeNaming(text: string, { kind }: Identity): Contents {
  const data = parseNamingData(text);
  if (!data) return { defect: { code: 'half-written' } };
  const { instances, writerMajor } = data;
  const known = { instanceCount: instances.length, writerMajor };
  if (kind === 'naming-failover' && !isOneLine(text)) return { ...known, defect: { code: 'pretty-printed' } };
  if (kind === 'naming-failover' && instances.length === 0) return { ...known, defect: { code: 'no-instances' } };
  return known;
}

export function describeContents(bytes: Buffer, identity: Identity): Contents {
  const md5 = md5Of(bytes);
  if (identity.kind === 'switch') return { md5, switchText: bytes.toString('utf8', 0, 1024) };
  if (identity.service && !bytes.includes(0)) {
    return { md5, otherCharset: !isUtf8(bytes), ...describeNaming(bytes.toString(), identity) };
  }
  if (!isUtf8(bytes) || bytes.includes(0)) return { md5, defect: { code: 'binary' } };
  if (!identity.sdk.startsWith('polaris')) return { md5, hasBom: bytes.toString('utf8', 0, 3) === '\uFEFF' };
  try {
    const { text, encrypted } = unwrap(bytes.toString(), identity);
    return { md5: md5Of(text), encrypted };
  } catch {
    return { defect: { code: 'half-written' } };
  }
}

export function unreadable(path: string, error: unknown): Reason {
  throwIfShortage(path, error);
  const code = systemCode(error);
  return code === 'ELOOP' ? { code: 'link-loop' } : { code: 'unreadable', values: { error: code ?? 'UNKNOWN' } };
}

/** The file's text as it is now: for a Polaris backup, the config inside. */
export function readText(file: SdkFile): string {
  const text = readBytes(file.path).toString();
  try {
    return unwrap(text, file).text;
  } catch (error) {
    throw new ConfdeskError(
      'damaged',
      say('files.damaged', { path: file.path }),
      { path: file.path },
      { cause: error },
    );
  }
}
