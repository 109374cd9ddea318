/** Authenticates a request from another machine. Until it has logged in, only a small body is read from it. */
import type { IncomingMessage } from 'node:http';
import { strangerLimits, type Gate, type OfferedLogin } from '../core/access/gate.ts';
import type { Grant } from '../core/access/grant.ts';
import { credentialsIn } from './credentials.ts';
import { header } from './http-route.ts';

const maxLoginBytes = 4096;

export interface Visit {
  readonly request: IncomingMessage;
  readonly address: string;
  /** The query string's, to which `readForm` adds the body's. */
  readonly fields: ReadonlyMap<string, string>;
  /** Absent if no body is to be read. It has a limit of its own. */
  readonly readForm: ((maxBytes?: number) => Promise<void>) | undefined;
}

export async function readLogin({ readForm }: Visit): Promise<void> {
  await readForm?.(maxLoginBytes);
}

export async function admit(gate: Gate, { request, address, fields, readForm }: Visit): Promise<Grant> {
  const shown = (): OfferedLogin | undefined =>
    credentialsIn((name) => header({ request }, name.toLowerCase()) ?? fields.get(name));
  // Java 1.x has its token in the body of a POST.
  const inHead = shown() !== undefined;
  if (!inHead) await readForm?.(gate.isStranger(address) ? strangerLimits.requestBytes : undefined);
  const grant = gate.authenticate(address, shown());
  const { socket } = request;
  grant.tie(socket, () => socket.destroy());
  if (inHead) await readForm?.();
  return grant;
}
