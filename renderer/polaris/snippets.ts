import { api } from '../api/index.ts';
import type { Snippet } from '../feature.ts';
import { addressOf } from './addresses.ts';

/** None while Polaris is off. */
export async function polarisSnippets(): Promise<Snippet[]> {
  const status = await api.protocols.status.query({ id: 'polaris' });
  if (status.state !== 'running') return [];
  const settings = (connector: string, usage: string): string => `global:
  serverConnector:
    addresses: ["${addressOf(status, 'naming')}"]
config:
  ${connector}:
    addresses: ["${addressOf(status, 'config')}"]

# ${usage}("default", "DEFAULT_GROUP", "app.yaml")`;
  return [
    {
      id: 'polaris-go',
      label: 'Polaris Go',
      language: 'yaml',
      caption: 'polaris.yaml · go get github.com/polarismesh/polaris-go',
      code: settings('configConnector', 'configs, err := polaris.NewConfigAPI()\n# file, err := configs.GetConfigFile'),
    },
    {
      id: 'polaris-java',
      label: 'Polaris Java',
      language: 'yaml',
      caption: 'src/main/resources/polaris.yml · com.tencent.polaris:polaris-all',
      code: settings('serverConnector', 'ConfigFileServiceFactory.createConfigFileService().getConfigFile'),
    },
  ];
}
