/** Polaris's config calls by their gRPC names, over either transport. Each resolves with the decoded answer. */
import { decodeBinary, encodeBinary } from '../../server/protocols/polaris/codec.ts';
import { methods } from '../../server/protocols/polaris/methods.ts';
import { frameMessage } from '../../server/wire/grpc-frames.ts';
import { polarisOffsets } from '../../server/wire/polaris.ts';
import { http } from '../support/http.ts';
import { rawGrpc } from './raw-clients.ts';

export interface PolarisCaller {
  call(name: string, message: any, signal?: AbortSignal): Promise<any>;
  close(): void;
}

const methodNamed = (name: string) => methods.find(({ grpcName }) => grpcName === name)!;

export async function polarisOverHttp({ polarisPort }: { polarisPort?: number }): Promise<PolarisCaller> {
  return {
    async call(name, message, signal) {
      const path = `/v1/${methodNamed(name).httpName ?? name}`;
      if (name !== 'GetConfigFile') {
        return (await http(polarisPort!, 'POST', path, { body: JSON.stringify(message), signal })).json;
      }
      const { tags = [], ...file } = message;
      const query = new URLSearchParams([...Object.entries(file), ...tags.map((t) => ['tags', `${t.key}=${t.value}`])]);
      return (await http(polarisPort!, 'GET', `${path}?${query}`)).json;
    },
    close: () => undefined,
  };
}

export async function polarisOverGrpc({ polarisPort }: { polarisPort?: number }): Promise<PolarisCaller> {
  const { open, session } = await rawGrpc({ grpcPort: polarisPort! + polarisOffsets.config });
  return {
    async call(name, message) {
      const { request, response } = methodNamed(name);
      const stream = open(`/v1.PolarisConfigGRPC/${name}`).end(frameMessage(encodeBinary(request, message)));
      const reply = Buffer.concat(await stream.toArray());
      if (reply.length === 0) throw new Error('The call was cut off.');
      return decodeBinary(response, reply.subarray(5));
    },
    close: () => session.destroy(),
  };
}
