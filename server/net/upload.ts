/** Bodies of the type multipart/form-data. */
import { isUtf8 } from 'node:buffer';
import type { IncomingHttpHeaders } from 'node:http';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import { ConfdeskError } from '../model/errors.ts';
import { inEnglish, say } from '../model/messages/message.ts';
import { maxFields, notUtf8 } from './form.ts';

export interface Upload {
  readonly fields: ReadonlyMap<string, string>;
  /** The part named `file`. */
  readonly file: Buffer | undefined;
}

export async function parseUpload(headers: IncomingHttpHeaders, body: Buffer): Promise<Upload> {
  const parts = await readParts(headers, body).catch((cause: unknown) => {
    const advice = inEnglish('Send the zip as multipart/form-data, in a part named `file`.');
    throw new ConfdeskError('invalid', advice, {}, { cause });
  });
  const file = parts.get('file');
  parts.delete('file');
  return { fields: new Map([...parts].map(([name, bytes]) => [name, textOf(bytes)])), file };
}

/** As `parseForm`, for what `curl -F` sends. A part that is a file counts like any other. */
export async function parseMultipartForm(
  headers: IncomingHttpHeaders,
  body: Buffer,
  fields: Map<string, string>,
): Promise<void> {
  const parts = await readParts(headers, body).catch((cause: unknown) => {
    throw cause instanceof ConfdeskError
      ? cause
      : new ConfdeskError('invalid', say('net.bad-multipart'), {}, { cause });
  });
  for (const [name, bytes] of parts) if (!fields.has(name)) fields.set(name, textOf(bytes));
}

/** The first part of each name. All are read as files, because Busboy would cut a long field and garble bad UTF-8. */
function readParts(headers: IncomingHttpHeaders, body: Buffer): Promise<Map<string, Buffer>> {
  return new Promise((resolve, reject) => {
    const parts = new Map<string, Buffer[]>();
    new Busboy({ headers: headers as BusboyHeaders, limits: { parts: maxFields }, isPartAFile: () => true })
      .on('file', (name, stream) => {
        const chunks: Buffer[] = [];
        if (!parts.has(name)) parts.set(name, chunks);
        stream.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', reject);
      })
      .on('partsLimit', () => reject(new ConfdeskError('too-large', say('net.too-many-fields', { max: maxFields }))))
      .on('error', reject)
      .on('finish', () => resolve(new Map([...parts].map(([name, chunks]) => [name, Buffer.concat(chunks)]))))
      .end(body);
  });
}

function textOf(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw notUtf8();
  return bytes.toString();
}
