import { X509Certificate } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { ConfdeskError, reasonFor } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';

const maxBytes = 1024 * 1024;
const pemCertificate = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** The certificates of a PEM or DER file, in PEM. Anything else in it, such as a private key, is left behind. */
export async function readCaFile(path: string): Promise<string> {
  const unreadable = (cause: unknown): never => {
    throw new ConfdeskError('invalid', say('remotes.ca-unreadable', { path, why: reasonFor(cause) }), {}, { cause });
  };
  const file = await stat(path).catch(unreadable);
  const bytes = file.isFile() && file.size <= maxBytes ? await readFile(path).catch(unreadable) : Buffer.alloc(0);
  try {
    const certificates = bytes.toString('latin1').match(pemCertificate) ?? [bytes];
    return certificates.map((certificate) => new X509Certificate(certificate).toString()).join('');
  } catch (cause) {
    throw new ConfdeskError('invalid', say('remotes.ca-invalid', { path }), {}, { cause });
  }
}
