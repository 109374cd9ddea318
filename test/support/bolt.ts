import { once } from 'node:events';
import { connect } from 'node:net';
import Decoder from 'hessian.js-1/lib/v2/decoder.js';
import { BoltReader, encodeFrame, type Frame } from '../../server/protocols/sofa/bolt-frames.ts';
import { encodeHessian, long, model, modelPackage } from '../../server/protocols/sofa/hessian.ts';
import { sofaOffsets } from '../../server/protocols/sofa/index.ts';

const success = { className: `${modelPackage}Result`, content: encodeHessian(model('Result', { success: true })) };

export const requestFrame = (name: string, content: Buffer, id = 1) =>
  encodeFrame({ type: 'request', id, isHeartbeat: false, className: modelPackage + name, content });

/** Speaks Bolt as SOFARegistry's Java client does, and acknowledges every push. */
export class BoltClient {
  readonly socket;
  /** The latest push for each registId. */
  readonly latest = new Map<string, any>();
  readonly #calls = new Map<number, (frame: Frame) => void>();
  #lastId = 0;

  /** `sofaPort` is the admin port. */
  constructor(sofaPort: number) {
    const reader = new BoltReader((frame) => this.#receive(frame), Infinity);
    this.socket = connect({ host: '127.0.0.1', port: sofaPort + sofaOffsets.bolt, noDelay: true });
    this.socket.on('data', (chunk: Buffer) => reader.push(chunk)).on('error', () => undefined);
  }

  send(name: string, fields: Record<string, unknown>): Promise<Frame> {
    const id = ++this.#lastId;
    this.socket.write(requestFrame(name, encodeHessian(model(name, fields)), id));
    return new Promise((resolve) => this.#calls.set(id, resolve));
  }

  async call(name: string, fields: Record<string, unknown>): Promise<any> {
    return new Decoder((await this.send(name, fields)).content).read();
  }

  register(kind: 'Publisher' | 'Subscriber' | 'Configurator', registId: string, dataId: string, fields: object = {}) {
    return this.call(`${kind}Register`, { registId, dataId, eventType: 'REGISTER', version: long(1), ...fields });
  }

  publish(registId: string, dataId: string, strings: string[], fields: object = {}) {
    const dataList = strings.map((data) => model('DataBox', { data }));
    return this.register('Publisher', registId, dataId, { dataList, ...fields });
  }

  /** The strings that a subscriber was last pushed, of all zones. */
  list(registId: string): string[] | undefined {
    const zones = this.latest.get(registId)?.data as Record<string, { data: string }[]> | undefined;
    return zones && Object.values(zones).flatMap((boxes) => boxes.map(({ data }) => data));
  }

  async untilClosed(): Promise<void> {
    if (!this.socket.closed) await once(this.socket, 'close').catch(() => undefined);
  }

  close(): void {
    this.socket.destroy();
  }

  protected onPush(content: Buffer): void {
    const push: any = new Decoder(content).read();
    this.latest.set((push.subscriberRegistIds ?? push.configuratorRegistIds)[0], push);
  }

  #receive(frame: Frame): void {
    if (frame.type === 'response') return this.#calls.get(frame.id)?.(frame);
    this.onPush(frame.content);
    this.socket.write(encodeFrame({ type: 'response', id: frame.id, isHeartbeat: false, ...success }));
  }
}
