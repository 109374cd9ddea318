/** Where a collection lives when several nodes share a database. One that is not named here is a node's own. */

export const namespaceCollection = 'namespaces';

/** These describe running nodes and apps, so they are neither moved nor kept for a later start. */
export const fleeting = { nodes: 'nodes', connected: 'connected-instances', beating: 'beating-instances' } as const;

/** Shared for good. */
export const teamCollections: readonly string[] = [
  namespaceCollection,
  'accounts',
  'provide-data',
  'services',
  'instance-overlays',
  'persistent-instances',
];

const fleetingCollections: readonly string[] = Object.values(fleeting);
const machineCollections = ['protocols', 'chosen-ports', 'allowed-hosts', 'context-paths', 'remotes'];

export const isFleeting = (collection: string): boolean => fleetingCollections.includes(collection);
export const isShared = (collection: string): boolean => teamCollections.includes(collection) || isFleeting(collection);

/** A node's own, and the same whichever store holds the configs. */
export const isOfMachine = (collection: string): boolean => machineCollections.includes(collection);
