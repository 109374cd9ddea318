import { HttpConnection } from './http-connection.ts';

export interface BenchInstance {
  service: string;
  port: number;
}

/** Nacos's v1 naming calls, as the Java 1.x SDK makes them. Its instances are ephemeral, so nothing probes them. */
export class NamingClient extends HttpConnection {
  async register({ service, port }: BenchInstance, metadata = ''): Promise<void> {
    const query = `?serviceName=${service}&ip=127.0.0.1&port=${port}&metadata=${encodeURIComponent(metadata)}`;
    await this.#call('POST', query);
  }

  async deregister({ service, port }: BenchInstance): Promise<void> {
    await this.#call('DELETE', `?serviceName=${service}&ip=127.0.0.1&port=${port}`);
  }

  /** Whether the server still knew the instance. */
  async beat({ service, port }: BenchInstance): Promise<boolean> {
    return (await this.#call('PUT', `/beat?serviceName=${service}&ip=127.0.0.1&port=${port}`)).includes('10200');
  }

  async countHealthy(service: string): Promise<number> {
    return (await this.#call('GET', `/list?serviceName=${service}`)).split('"healthy":true').length - 1;
  }

  async #call(method: string, target: string): Promise<string> {
    const { status, body } = await this.send(
      `${method} /nacos/v1/ns/instance${target} HTTP/1.1\r\nHost: 127.0.0.1\r\nUser-Agent: confdesk-bench\r\n` +
        'Content-Length: 0\r\n\r\n',
    );
    if (status !== 200) throw new Error(`${method} ${target} was answered ${status}: ${body.slice(0, 100)}`);
    return body;
  }
}
