/** Polaris's config calls by their gRPC names, over either transport. Each resolves with the decoded answer. */
import { connect } from 'node:http2';
import { frameMessage } from '../../server/net/grpc-frames.ts';
import { decodeBinary, encodeBinary } from '../../server/protocols/polaris/codec.ts';
import { methods } from '../../server/protocols/polaris/methods.ts';
import { polarisOffsets } from '../../server/protocols/polaris/index.ts';
import { http } from './http.ts';

export interface PolarisCaller {
  call(name: string, message: any, signal?: AbortSignal): Promise<any>;
  close(): void;
}

const methodNamed = (name: string) => methods.find(({ grpcName }) => grpcName === name)!;

export function asHttp(name: string, message: any) {
  const path = `/v1/${methodNamed(name).httpName ?? name}`;
  if (name !== 'GetConfigFile') return { method: 'POST', path, body: JSON.stringify(message) };
  const { tags = [], ...file } = message;
  const labels = tags.map(({ key, value }: any) => ['tags', `${key}=${value}`]);
  return { method: 'GET', path: `${path}?${new URLSearchParams([...Object.entries(file), ...labels])}`, body: '' };
}

export function polarisOverHttp({ polarisPort }: { polarisPort?: number }): PolarisCaller {
  return {
    async call(name, message, signal) {
      const { method, path, body } = asHttp(name, message);
      return (await http(polarisPort!, method, path, { body, signal })).json;
    },
    close: () => undefined,
  };
}

export function polarisOverGrpc({ polarisPort }: { polarisPort?: number }): PolarisCaller {
  const settings = { initialWindowSize: 1024 * 1024 };
  const session = connect(`http://127.0.0.1:${polarisPort! + polarisOffsets.config}`, { settings });
  // A lost connection fails the calls that are on it.
  session.on('error', () => undefined);
  return {
    async call(name, message) {
      const { request, response } = methodNamed(name);
      const stream = session.request({ ':method': 'POST', ':path': `/v1.PolarisConfigGRPC/${name}` });
      const reply = Buffer.concat(await stream.end(frameMessage(encodeBinary(request, message))).toArray());
      if (reply.length === 0) throw new Error('The call was cut off.');
      return decodeBinary(response, reply.subarray(5));
    },
    close: () => session.destroy(),
  };
}
