import { HttpConnection } from './http-connection.ts';

export interface BenchInstance {
  service: string;
  port: number;
}

const queryOf = ({ service, port }: BenchInstance) =>
  `?serviceName=${encodeURIComponent(service)}&ip=127.0.0.1&port=${port}`;

/** Nacos's v1 naming calls, as the Java 1.x SDK makes them. Its instances are ephemeral, so nothing probes them. */
export class NamingClient extends HttpConnection {
  async register(instance: BenchInstance, metadata = ''): Promise<void> {
    await this.#call('POST', `/instance${queryOf(instance)}&metadata=${encodeURIComponent(metadata)}`);
  }

  async deregister(instance: BenchInstance): Promise<void> {
    await this.#call('DELETE', `/instance${queryOf(instance)}`);
  }

  /** Whether the server still knew the instance. */
  async beat(instance: BenchInstance): Promise<boolean> {
    return (await this.#call('PUT', `/instance/beat${queryOf(instance)}`)).includes('10200');
  }

  async weightOf(instance: BenchInstance): Promise<number> {
    return JSON.parse(await this.#call('GET', `/instance${queryOf(instance)}`)).weight;
  }

  async setWeight(instance: BenchInstance, weight: number): Promise<void> {
    await this.#call('PATCH', `/instance${queryOf(instance)}&weight=${weight}`);
  }

  /** With `udpPort`, it also subscribes. */
  async countHealthy(service: string, udpPort = 0): Promise<number> {
    const list = await this.#call(
      'GET',
      `/instance/list?serviceName=${encodeURIComponent(service)}&udpPort=${udpPort}`,
    );
    return list.split('"healthy":true').length - 1;
  }

  async serviceNames(pageNo: number, pageSize: number): Promise<string[]> {
    return JSON.parse(await this.#call('GET', `/service/list?pageNo=${pageNo}&pageSize=${pageSize}`)).doms;
  }

  async #call(method: string, target: string): Promise<string> {
    const { status, body } = await this.send(
      `${method} /nacos/v1/ns${target} HTTP/1.1\r\nHost: 127.0.0.1\r\nUser-Agent: confdesk-bench\r\n` +
        'Content-Length: 0\r\n\r\n',
    );
    if (status !== 200) throw new Error(`${method} ${target} was answered ${status}: ${body.slice(0, 100)}`);
    return body;
  }
}
