import type { Snippet } from '../feature.ts';

export function snippetsFor(address: string): Snippet[] {
  const [host = '', port = ''] = address.split(/:(?=\d+$)/);
  return [
    {
      id: 'spring',
      label: 'Spring',
      language: 'yaml',
      caption: 'application.yml · spring-cloud-starter-alibaba-nacos-config ≥ 2021.0.1.0',
      code: `spring:
  config:
    import: optional:nacos:app.yaml
  cloud:
    nacos:
      server-addr: ${address}`,
    },
    {
      id: 'spring-bootstrap',
      label: 'Spring (bootstrap)',
      language: 'yaml',
      // Later versions start without a warning, and load nothing.
      caption:
        'bootstrap.yml · spring-cloud-starter-bootstrap · spring-cloud-starter-alibaba-nacos-config ≤ 2023.0.1.2',
      code: `spring:
  application:
    name: app
  cloud:
    nacos:
      server-addr: ${address}
      config:
        file-extension: yaml`,
    },
    {
      id: 'java',
      label: 'Java',
      language: 'java',
      caption: 'com.alibaba.nacos:nacos-client',
      code: `ConfigService configs = NacosFactory.createConfigService("${address}");

String content = configs.getConfigAndSignListener("app.yaml", "DEFAULT_GROUP", 3000,
    new AbstractListener() {
        public void receiveConfigInfo(String changed) { System.out.println(changed); }
    });`,
    },
    {
      id: 'go',
      label: 'Go',
      language: 'go',
      caption: 'go get github.com/nacos-group/nacos-sdk-go/v2',
      code: `configs, err := clients.NewConfigClient(vo.NacosClientParam{
    ClientConfig:  constant.NewClientConfig(),
    ServerConfigs: []constant.ServerConfig{*constant.NewServerConfig("${host}", ${port})},
})
if err != nil {
    log.Fatal(err)
}
content, err := configs.GetConfig(vo.ConfigParam{DataId: "app.yaml", Group: "DEFAULT_GROUP"})`,
    },
    {
      id: 'python',
      label: 'Python',
      language: 'python',
      caption: 'pip install nacos-sdk-python',
      code: `import asyncio
from v2.nacos import ClientConfigBuilder, ConfigParam, NacosConfigService

async def main():
    settings = ClientConfigBuilder().server_address("${address}").build()
    configs = await NacosConfigService.create_config_service(settings)
    print(await configs.get_config(ConfigParam(data_id="app.yaml", group="DEFAULT_GROUP")))

asyncio.run(main())`,
    },
    {
      id: 'node',
      label: 'Node.js',
      language: 'javascript',
      caption: 'npm install nacos',
      code: `const { NacosConfigClient } = require('nacos');

const configs = new NacosConfigClient({ serverAddr: '${address}' });
configs.subscribe({ dataId: 'app.yaml', group: 'DEFAULT_GROUP' }, (content) => console.log(content));`,
    },
    {
      id: 'curl',
      label: 'curl',
      language: 'shell',
      caption: 'Nacos Open API',
      code: `curl "http://${address}/nacos/v1/cs/configs" -d "dataId=app.yaml&group=DEFAULT_GROUP" --data-urlencode "content=greeting: hello"
curl "http://${address}/nacos/v1/cs/configs?dataId=app.yaml&group=DEFAULT_GROUP"`,
    },
  ];
}
