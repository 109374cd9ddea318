export const defaultPolarisPort = 8090;

/** From the HTTP port, as on a Polaris server. */
export const polarisOffsets = { http: 0, naming: 1, config: 3 } as const;
export const highestPolarisPort = 65_535 - polarisOffsets.config;

/** Where the choice made in Settings is kept. */
export const polarisSetting = { collection: 'protocols', id: 'polaris' } as const;

export interface PolarisSetting {
  readonly enabled: boolean;
  readonly port: number;
}

/** Polaris calls the default namespace `default`. */
export const polarisDefaultNamespace = 'default';
