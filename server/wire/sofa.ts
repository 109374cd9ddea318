/** Where SOFARegistry's meta server has its admin API. */
export const defaultSofaPort = 9615;
