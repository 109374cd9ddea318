const spellings = new Map([
  ['http', 'HTTP'],
  ['grpc', 'gRPC'],
]);

/** A port's name as people write it. */
export function portLabel(name: string): string {
  return spellings.get(name) ?? name;
}
