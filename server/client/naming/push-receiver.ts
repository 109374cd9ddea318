import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { gunzipSync } from 'node:zlib';
import type { Link } from '../link.ts';
import { jsonObject } from '../refusal.ts';
import { asListing, type Listing } from './model.ts';

const gzipMagic = 0x1f;
const maxPushBytes = 16 * 1024 * 1024;

/** Takes UDP pushes from a server on this machine. Like every port of ours it is on loopback only. */
export class PushReceiver {
  /** 0 if none could be opened; the client then lives on its refreshes. */
  readonly port: Promise<number>;
  private readonly socket = createSocket('udp4');

  constructor({ options, timeline }: Link, onListing: (listing: Listing) => void) {
    const receive = async (bytes: Buffer, from: { port: number; address: string }): Promise<void> => {
      if (options.network?.cut) return;
      await timeline.proceed();
      const text = bytes[0] === gzipMagic ? gunzipSync(bytes, { maxOutputLength: maxPushBytes }) : bytes;
      const { data, lastRefTime } = jsonObject(text.toString()) ?? {};
      const listing = asListing(jsonObject(String(data)));
      if (!listing) return;
      onListing(listing);
      // The stamp may be in nanoseconds, past what a number holds exactly.
      const stamp = /(?<!\\)"lastRefTime":\s*(\d+)/.exec(text.toString())?.[1] ?? String(lastRefTime);
      this.socket.send(JSON.stringify({ type: 'push-ack', lastRefTime: stamp, data: '' }), from.port, from.address);
    };
    const ignore = (): undefined => undefined;
    this.socket.on('error', ignore).on('message', (bytes, from) => void receive(bytes, from).catch(ignore));
    this.port = once(this.socket.bind(0, '127.0.0.1'), 'listening')
      .then(() => this.socket.address().port)
      .catch(() => 0);
  }

  close(): void {
    this.socket.close();
  }
}
