import { ConfdeskError } from '../model/errors.ts';
import { say } from '../model/messages/message.ts';
import type { HttpResponse } from './http-sockets.ts';
import { jsonObject, refusal } from './refusal.ts';

const paths = ['/v1/auth/users/login', '/v3/auth/user/login'];
const pathIsGone = [404, 410, 501];
const retryMs = 5000;

export interface Credentials {
  readonly username?: string;
  readonly password?: string;
}

type Post = (path: string, form: Readonly<Record<string, string>>) => Promise<HttpResponse>;

/** Keeps an access token fresh. A refused login stops nothing, since Nacos with auth off refuses them all. */
export class Login {
  /** Why the last login gave no token. */
  private failure: ConfdeskError | undefined;
  private accessToken: string | undefined;
  private renewAt = 0;
  private signedInAt = 0;
  private signingIn: Promise<void> | undefined;

  constructor(
    private readonly credentials: Credentials,
    private readonly post: Post,
  ) {}

  async token(): Promise<string | undefined> {
    if (this.credentials.username && Date.now() >= this.renewAt) {
      await (this.signingIn ??= this.signIn().finally(() => (this.signingIn = undefined)));
    }
    return this.accessToken;
  }

  /** After a 403. True if a new login may help, as it does when the server has restarted. */
  discardToken(): boolean {
    if (this.accessToken === undefined || Date.now() - this.signedInAt < retryMs) return false;
    this.renewAt = 0;
    return true;
  }

  /** Where a failed login caused this 403, returns an error that says so. */
  explain(error: ConfdeskError): ConfdeskError {
    if (error.code !== 'denied' || this.failure === undefined) return error;
    const message = say('remotes.login-failed', {
      username: this.credentials.username ?? '',
      why: this.failure.reason,
    });
    return new ConfdeskError('denied', message, error.facts);
  }

  private async signIn(): Promise<void> {
    const { username = '', password = '' } = this.credentials;
    for (const path of paths) {
      const response = await this.post(path, { username, password });
      const { accessToken, tokenTtl } = jsonObject(response.body.toString()) ?? {};
      this.signedInAt = Date.now();
      this.accessToken = response.status === 200 && typeof accessToken === 'string' ? accessToken : undefined;
      this.failure = this.accessToken === undefined ? refusal(response) : undefined;
      const ttlMs = typeof tokenTtl === 'number' ? tokenTtl * 1000 : 0;
      this.renewAt = this.signedInAt + (0.9 * ttlMs || retryMs);
      // Nacos 3 hides why a login on the old path failed behind an error of its compatibility filter.
      if (!pathIsGone.includes(response.status) && !this.failure?.message.includes('API Compatibility')) return;
    }
  }
}
