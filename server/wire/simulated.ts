/** A simulated client's HTTP header or gRPC connection label, which tells it from look-alikes. */
export const simulatedIdName = 'confdesk-client-id';
