import envPaths from 'env-paths';

export function defaultDataDir(): string {
  return envPaths('confdesk', { suffix: '' }).data;
}
