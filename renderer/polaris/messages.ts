import { defineMessages } from '../i18n/index.ts';

export const t = defineMessages('polaris', {
  en: {
    title: 'Polaris',
    hint: 'Polaris SDKs on this machine get the same configs as Nacos clients. Their “default” namespace is “public” here.',
    serve: 'Serve Polaris config clients',
    serveHint: 'Stays as you set it after a restart. While it is on, Overview has the settings for each SDK.',
    port: 'First port',
    portHint: 'HTTP takes this port, naming this port + 1, and config this port + 3.',
    badPort: 'Give a whole number from 1 to 65532.',
    'address.http': 'HTTP address',
    'address.naming': 'Naming address',
    'address.config': 'Config address',
    failed: 'Polaris could not start',
    turnOff: 'Leave it off',
  },
  'zh-CN': {
    title: 'Polaris',
    hint: '本机的 Polaris SDK 与 Nacos 客户端读取同一份配置。Polaris 的 default 命名空间即这里的 public。',
    serve: '为 Polaris 配置客户端提供服务',
    serveHint: '重启后保持此设置。开启后，概览页会提供各 SDK 的接入配置。',
    port: '起始端口',
    portHint: 'HTTP 使用此端口，服务发现使用端口 +1，配置使用端口 +3。',
    badPort: '请输入 1 到 65532 之间的整数。',
    'address.http': 'HTTP 地址',
    'address.naming': '服务发现地址',
    'address.config': '配置地址',
    failed: 'Polaris 启动失败',
    turnOff: '保持关闭',
  },
});
