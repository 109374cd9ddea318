import type { ConfigName, StoredConfig } from './model.ts';

/** Changes content on its way to the server or to the app, as an encryption plug-in does. Files keep the server's form. */
export interface ConfigFilter {
  readonly name: string;
  /** Lowest first; equal ones in the order given. */
  readonly order?: number;
  outgoing?(config: StoredConfig, name: ConfigName): StoredConfig;
  incoming?(config: StoredConfig, name: ConfigName): StoredConfig;
}

export class FilterChain {
  private readonly filters: readonly ConfigFilter[];

  /** Of several filters with one name, the first counts. */
  constructor(filters: readonly ConfigFilter[] = []) {
    this.filters = filters
      .filter(({ name }, index) => filters.findIndex((other) => other.name === name) === index)
      .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  }

  run(direction: 'outgoing' | 'incoming', config: StoredConfig, name: ConfigName): StoredConfig {
    return this.filters.reduce((current, filter) => filter[direction]?.(current, name) ?? current, config);
  }
}
