import type { IncomingHttpHeaders } from 'node:http';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import { ConfdeskError } from '../model/errors.ts';
import { inEnglish } from '../model/messages/message.ts';

export interface Upload {
  readonly fields: ReadonlyMap<string, string>;
  /** The part named `file`. */
  readonly file: Buffer | undefined;
}

export function parseUpload(headers: IncomingHttpHeaders, body: Buffer): Promise<Upload> {
  return new Promise<Upload>((resolve, reject) => {
    const fields = new Map<string, string>();
    let chunks: Buffer[] | undefined;
    new Busboy({ headers: headers as BusboyHeaders, limits: { parts: 32 }, isPartAFile: (name) => name === 'file' })
      .on('field', (name, value) => fields.set(name, value))
      .on('file', (_name, stream) => {
        const own: Buffer[] = (chunks = []);
        stream.on('data', (chunk: Buffer) => own.push(chunk)).on('error', reject);
      })
      .on('error', reject)
      .on('finish', () => resolve({ fields, file: chunks && Buffer.concat(chunks) }))
      .end(body);
  }).catch((cause: unknown) => {
    throw new ConfdeskError(
      'invalid',
      inEnglish('Send the zip as multipart/form-data, in a part named `file`.'),
      {},
      { cause },
    );
  });
}
