import type { Workload } from '../workload.ts';
import grpcRead from './grpc-read.ts';

export default {
  ...grpcRead,
  order: 27,
  ordinaryClients: true,
  metrics: [{ label: 'Server CPU per gRPC read from an ordinary client', unit: 'µs', better: 'lower' }],
} satisfies Workload;
