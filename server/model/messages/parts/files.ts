import type { Wordings } from '../wording.ts';

export const files = {
  'files.relative-path': {
    en: 'Give the full path, from the top of the disk or from ~.',
    'zh-CN': '请填写完整路径，从磁盘根目录或 ~ 开始。',
  },
  'files.no-folder': { en: 'There is no folder {folder}.', 'zh-CN': '文件夹 {folder} 不存在。' },
  'files.colon-on-windows': {
    en: 'On Windows, the colon in "{name}" makes it a hidden stream of another file, so no failover file can be written for it. Use a gray release instead.',
    'zh-CN':
      '在 Windows 上，“{name}”中的冒号会使它成为另一个文件的隐藏数据流，因此无法为它写入容灾文件。请改用灰度发布。',
  },
  'files.too-much-to-undo': {
    en: 'More than 200 MiB cannot be kept for undoing. Change fewer files at once.',
    'zh-CN': '为撤销而保留的内容不能超过 200 MiB。请减少一次修改的文件数。',
  },
  'files.nothing-to-undo': { en: 'There is no change left to undo.', 'zh-CN': '没有可撤销的变更了。' },
  'files.no-change': { en: 'There is no change {id} to undo.', 'zh-CN': '找不到要撤销的变更 {id}。' },
  'files.already-undone': { en: 'That change is already undone.', 'zh-CN': '该变更已被撤销。' },
  'files.not-scanned': {
    en: "{path} is gone, or is not an SDK's file.",
    'zh-CN': '{path} 已不存在，或不是 SDK 的文件。',
  },
  'files.no-failover-reader': {
    en: 'No SDK reads failover files in {folder}.',
    'zh-CN': '没有 SDK 会读取 {folder} 中的容灾文件。',
  },
  'files.not-failover-file': { en: "{path} is not a config's failover file.", 'zh-CN': '{path} 不是配置的容灾文件。' },
  'files.no-instances': {
    en: 'SDKs skip failover data without instances. Add one, or remove the file.',
    'zh-CN': 'SDK 会跳过没有实例的容灾数据。请添加实例，或移除该文件。',
  },
  'files.bad-group': { en: 'The group is blank or holds @@.', 'zh-CN': '分组不能为空，也不能包含 @@。' },
  'files.bad-service': { en: 'The service is blank or holds @@.', 'zh-CN': '服务名不能为空，也不能包含 @@。' },
  'files.kept-with-app': {
    en: '{sdk} keeps its files with the app, not in your home. Add its folder, or give it as the root.',
    'zh-CN': '{sdk} 把文件保存在应用所在的位置，而不是你的主目录。请添加它的文件夹，或将其指定为根目录。',
  },
  'files.place-gone': {
    en: 'That SDK folder is gone, or is not for this namespace.',
    'zh-CN': '该 SDK 文件夹已不存在，或不属于此命名空间。',
  },
  'files.sdk-without-failover': {
    en: '{sdk} has no failover files: nothing on disk overrides its server.',
    'zh-CN': '{sdk} 不支持容灾文件：磁盘上的任何文件都不会覆盖服务端的值。',
  },
  'files.sdk-unknown': {
    en: 'No SDK with failover files has left any files here. Name it, as in --sdk java@2.5.1.',
    'zh-CN': '这里没有任何支持容灾文件的 SDK 留下的文件。请指明 SDK，例如 --sdk java@2.5.1。',
  },
  'files.version-ambiguous': {
    en: 'The files here fit {versions}, and those versions do not agree on this path. Name the version, as in --sdk java@2.5.1.',
    'zh-CN': '这里的文件符合 {versions}，但这些版本使用的路径不一致。请指明版本，例如 --sdk java@2.5.1。',
  },
  'files.sdk-without-naming-failover': {
    en: '{sdk} has no naming failover. Only the Java client has.',
    'zh-CN': '{sdk} 不支持服务容灾，只有 Java 客户端支持。',
  },
  'files.not-naming-folder': {
    en: "{folder} is not a Java client's naming folder.",
    'zh-CN': '{folder} 不是 Java 客户端的服务发现文件夹。',
  },
  'files.cannot-change': { en: '{path} cannot be changed: {reason}.', 'zh-CN': '无法修改 {path}：{reason}。' },
  'files.folder-in-the-way': {
    en: '{path} is a folder with files in it. Move it away first.',
    'zh-CN': '{path} 是一个非空文件夹。请先把它移走。',
  },
  'files.broken-link': { en: '{folder} is a link that leads nowhere.', 'zh-CN': '{folder} 是一个失效的链接。' },
  'files.link-leads-outside': {
    en: '{folder} leads to {real}, outside the SDK folders. To write there, add that folder or give it as the root.',
    'zh-CN': '{folder} 指向 SDK 文件夹之外的 {real}。如需写入，请添加该文件夹，或将其指定为根目录。',
  },
  'files.damaged-record': {
    en: '{file} is damaged. Move it away to go on.',
    'zh-CN': '{file} 已损坏。请把它移走后再继续。',
  },
  'files.not-a-file': { en: '{path} is not a file.', 'zh-CN': '{path} 不是文件。' },
  'files.too-large': { en: '{path} is larger than 10 MiB.', 'zh-CN': '{path} 超过了 10 MiB。' },
  'files.no-file': { en: 'There is no file {path}.', 'zh-CN': '文件 {path} 不存在。' },
  'files.cannot-read': { en: '{path} cannot be read: {reason}.', 'zh-CN': '无法读取 {path}：{reason}。' },
  'files.damaged': { en: '{path} is half-written or damaged.', 'zh-CN': '{path} 未写完整或已损坏。' },
  'files.unusable-snapshot': { en: '{path} is not a usable snapshot.', 'zh-CN': '{path} 不是可用的快照。' },
  'files.snapshot-changed': { en: '{path} changed since the preview.', 'zh-CN': '{path} 在预览之后发生了变化。' },
  'files.no-such-version': { en: 'There is no {sdk} SDK {version}.', 'zh-CN': '{sdk} SDK 没有 {version} 这个版本。' },
  'files.no-such-sdk': {
    en: '"{text}" is not an SDK. Write it like java@2.5.1, with one of {names}.',
    'zh-CN': '“{text}”不是有效的 SDK。请按 java@2.5.1 的格式填写，名称可选 {names}。',
  },
  'files.bad-clusters': {
    en: '"{clusters}" is not a list of cluster names.',
    'zh-CN': '“{clusters}”不是有效的集群名列表。',
  },
  'files.unsafe-dataId': {
    en: 'The dataId "{name}" cannot be an SDK\'s file name. Use letters, digits and _ - . : only.',
    'zh-CN': 'Data ID“{name}”不能用作 SDK 的文件名。只能使用字母、数字和 _ - . : 字符。',
  },
  'files.unsafe-group': {
    en: 'The group "{name}" cannot be an SDK\'s file name. Use letters, digits and _ - . : only.',
    'zh-CN': '分组“{name}”不能用作 SDK 的文件名。只能使用字母、数字和 _ - . : 字符。',
  },
  'files.unsafe-namespace': {
    en: 'The namespace "{name}" cannot be an SDK\'s file name. Use letters, digits and _ - . : only.',
    'zh-CN': '命名空间“{name}”不能用作 SDK 的文件名。只能使用字母、数字和 _ - . : 字符。',
  },
  'files.polaris-without-failover': {
    en: 'Polaris SDKs keep backups only, and have no failover files.',
    'zh-CN': 'Polaris SDK 只保存备份，不支持容灾文件。',
  },
} as const satisfies Wordings<'files'>;
