/** The gRPC port is the HTTP port plus this; clients compute it and never ask. */
export const grpcPortOffset = 1000;
