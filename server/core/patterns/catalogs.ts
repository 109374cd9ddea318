/**
 * What a pattern can match. While a team's server is followed, that includes what this desk has recorded of it. The
 * team's server is not searched: that takes more rights than an app has, and cannot be done offline.
 */
import { releaseFor } from '../../model/config.ts';
import type { Client } from '../clients/client.ts';
import type { Core } from '../index.ts';
import { idOf, nameOf, type Name } from './pattern.ts';

export interface Catalog {
  /** All that may exist in a namespace. */
  candidates(namespace: string): Iterable<Name>;
  /** Whether it exists for this client. Undefined if a followed server has not said. */
  has(name: Name, client: Client): boolean | undefined;
  /** The listener gets no name if any may have come or gone. */
  onReview(listener: (name?: Name) => void): void;
}

/** A config exists for a client that would get content from a read. */
export function configCatalog({ serving }: Core): Catalog {
  return {
    *candidates(namespace) {
      const prefix = `${namespace}\0`;
      for (const id of serving.keyIds()) if (id.startsWith(prefix)) yield nameOf(id);
    },
    has(name, client) {
      const config = serving.byKeyId(idOf(name), client);
      return config?.unknown ? undefined : releaseFor(config, client.labels) !== undefined;
    },
    onReview: (listener) => serving.onReview((id) => listener(id === undefined ? undefined : nameOf(id))),
  };
}

/** A service exists from its first instance to its last. */
export function serviceCatalog({ registry: { services } }: Core): Catalog {
  return {
    candidates: (namespace) => services.list().flatMap(({ key }) => (key.namespace === namespace ? [key] : [])),
    has: (name, client) => services.hasInstances(name, { address: client.identity.address, client }),
    onReview: (listener) => services.onChange(({ key }) => listener(key)),
  };
}
