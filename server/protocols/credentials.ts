import type { OfferedLogin } from '../core/access/gate.ts';

/** Finds credentials among a request's parameters or headers, in any of the forms that SDKs send. */
export function credentialsIn(field: (name: string) => string | undefined): OfferedLogin | undefined {
  const token = field('accessToken') || /^Bearer (\S+)$/i.exec(field('Authorization') ?? '')?.[1];
  if (token) return { token };
  const [username, password] = [field('username'), field('password')];
  return username && password ? { username, password } : undefined;
}
