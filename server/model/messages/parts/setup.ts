import type { Wordings } from '../wording.ts';

export const setup = {
  'setup.nothing-found': {
    en: '{root} holds no Spring app, and no dump, export or folder of Nacos configs.',
    'zh-CN': '{root} 中没有 Spring 应用，也没有 Nacos 配置的 SQL 脚本、导出文件或文件夹。',
  },
  'setup.no-such-source': {
    en: '{path} is not one of the repository’s sources of configs, which are: {paths}',
    'zh-CN': '{path} 不是该仓库的配置来源。可选来源：{paths}',
  },
  'setup.two-files': {
    en: '{first} and {other} differ and name the same config, so neither is used.',
    'zh-CN': '{first} 与 {other} 对应同一个配置但内容不同，因此都未使用。',
  },
  'setup.left-out': { en: '{path} is left out. {why}', 'zh-CN': '未包含 {path}。{why}' },

  'setup.step.namespaces': {
    en: 'Create {count} namespaces: {names}',
    one: 'Create the namespace {names}',
    'zh-CN': '创建 {count} 个命名空间：{names}',
  },
  'setup.step.create': { en: 'Add {count} configs', one: 'Add 1 config', 'zh-CN': '新增 {count} 个配置' },
  'setup.step.update': {
    en: 'Replace {count} configs with the repository’s',
    one: 'Replace 1 config with the repository’s',
    'zh-CN': '用仓库中的内容替换 {count} 个配置',
  },
  'setup.step.claim': {
    en: 'Remember that {count} configs which are here already are this project’s',
    one: 'Remember that 1 config which is here already is this project’s',
    'zh-CN': '记录已有的 {count} 个配置属于此项目',
  },
  'setup.step.context-path': { en: 'Also serve the context path {path}', 'zh-CN': '同时提供上下文路径 {path}' },
  'setup.step.port': { en: 'Move from port {from} to {to}', 'zh-CN': '将端口从 {from} 改为 {to}' },
  'setup.the-port': { en: 'the port', 'zh-CN': '端口' },
  'setup.port-not-moved': { en: 'The port stays as it was. {reason}', 'zh-CN': '端口保持不变。{reason}' },
  'setup.port-closed': { en: 'No app can connect yet. {reason}', 'zh-CN': '应用暂时无法连接。{reason}' },

  'setup.edited': { en: 'Your edit is kept.', 'zh-CN': '保留你的修改。' },
  'setup.both-changed': {
    en: 'Your edit is kept, though the repository’s version has changed too.',
    'zh-CN': '保留你的修改，但仓库中的版本也已变化。',
  },
  'setup.deleted': { en: 'It was deleted here, and stays deleted.', 'zh-CN': '已在这里被删除，保持删除。' },
  'setup.other-project': { en: 'The config of this name is for {project}.', 'zh-CN': '同名配置属于 {project}。' },
  'setup.not-set-up': {
    en: 'A config of this name is here already, with other content.',
    'zh-CN': '这里已有同名配置，内容不同。',
  },
  'setup.here-already': {
    en: 'It is here already, and does not come from this folder.',
    'zh-CN': '这里已有此配置，并非来自此文件夹。',
  },
  'setup.not-shipped': { en: 'No source in the repository gives it.', 'zh-CN': '仓库中的配置来源没有提供它。' },
  'setup.near': { en: 'The repository has one like it: {hint}.', 'zh-CN': '仓库中有相近的配置：{hint}。' },
  'setup.stub': { en: 'It holds only comments.', 'zh-CN': '其中只有注释。' },
  'setup.from-failover': { en: 'The app reads {path} in its place.', 'zh-CN': '应用会改读 {path}。' },

  'setup.app-unknown': { en: 'What it asks for is unknown. {cause}', 'zh-CN': '无法确定它请求哪些配置。{cause}' },
  'setup.app-fails': { en: 'It would not start. {reason}', 'zh-CN': '应用无法启动。{reason}' },
  'setup.app-has-error': {
    en: 'It would not load its configs. Explain says why.',
    'zh-CN': '应用无法加载其配置，原因请用 Explain 查看。',
  },

  'setup.hosts-line': {
    en: 'Apps look for Nacos at {names}. To lead them here, add this line to {file}, as an administrator:',
    'zh-CN': '应用通过 {names} 访问 Nacos。请以管理员身份把下面这行加入 {file}，让它们连到这里：',
  },
  'setup.other-address': {
    en: 'Apps look for Nacos at {addresses}, and Confdesk is at {here}. Start those apps with:',
    'zh-CN': '应用通过 {addresses} 访问 Nacos，而 Confdesk 位于 {here}。请用以下参数启动这些应用：',
  },
} as const satisfies Wordings<'setup'>;
