import type { Wordings } from '../wording.ts';

/** Each `entry.*` completes `zip-refused`, and each `metadata.*` completes `bad-metadata`. */
export const transfer = {
  'transfer.reason.new': { en: 'There is no such config yet.', 'zh-CN': '尚无此配置。' },
  'transfer.reason.same': { en: 'The config is the same already.', 'zh-CN': '配置已与文件相同。' },
  'transfer.reason.content-differs': { en: 'The config exists with other content.', 'zh-CN': '配置已存在，内容不同。' },
  'transfer.reason.details-differ': {
    en: 'The config exists with another type, description, app, tags or data key.',
    'zh-CN': '配置已存在，类型、描述、应用、标签或数据密钥不同。',
  },
  'transfer.reason.changed-since': {
    en: 'The config was changed or deleted here.',
    'zh-CN': '配置已在这里被修改或删除。',
  },
  'transfer.reason.empty': { en: 'The file is empty, and a config cannot be.', 'zh-CN': '文件为空，而配置不能为空。' },
  'transfer.reason.system-file': {
    en: 'It belongs to the operating system, an editor or version control.',
    'zh-CN': '这是操作系统、编辑器或版本控制的文件。',
  },
  'transfer.reason.outside-group': {
    en: 'It is outside any group folder and has no config extension.',
    'zh-CN': '不在任何分组文件夹中，也没有配置文件扩展名。',
  },
  'transfer.reason.too-deep': { en: 'It lies deeper than group/dataId.', 'zh-CN': '层级比 group/dataId 更深。' },
  'transfer.reason.no-file': {
    en: 'The metadata lists it, but there is no such file.',
    'zh-CN': '元数据中列出了它，但没有对应的文件。',
  },
  'transfer.reason.no-config': { en: 'There is no config with this id.', 'zh-CN': '没有此 ID 的配置。' },
  'transfer.reason.not-utf8': {
    en: 'It is not UTF-8 text. Choose its encoding.',
    'zh-CN': '不是 UTF-8 文本，请选择其编码。',
  },
  'transfer.reason.name-not-utf8': {
    en: 'Its name is not UTF-8. Choose its encoding.',
    'zh-CN': '文件名不是 UTF-8，请选择其编码。',
  },
  'transfer.reason.wrong-encoding': { en: 'It is not text in the chosen encoding.', 'zh-CN': '不是所选编码的文本。' },
  'transfer.reason.duplicate': { en: 'Another file names the same config.', 'zh-CN': '另一个文件对应同一个配置。' },
  'transfer.reason.link': {
    en: 'It is a link or a special file, which is never followed.',
    'zh-CN': '这是链接或特殊文件，不会被读取。',
  },
  'transfer.reason.too-large': { en: 'It is larger than 10 MiB.', 'zh-CN': '大于 10 MiB。' },
  'transfer.reason.unreadable': { en: 'It cannot be read.', 'zh-CN': '无法读取。' },
  'transfer.reason.refused': { en: 'It cannot be stored.', 'zh-CN': '无法保存。' },
  'transfer.too-many-files': {
    en: 'There are more than {max} files. Split them up.',
    'zh-CN': '文件超过 {max} 个，请分批处理。',
  },
  'transfer.too-many-bytes': {
    en: 'The files hold more than {max} MiB. Split them up.',
    'zh-CN': '文件总量超过 {max} MiB，请分批处理。',
  },
  'transfer.reason-with-detail': { en: '{why} {detail}', 'zh-CN': '{why}{detail}' },
  'transfer.blocked-by-several': {
    en: 'Nothing was imported because of {path} (and {more} more). {why}',
    'zh-CN': '由于 {path}（以及另外 {more} 个文件），未导入任何内容。{why}',
  },
  'transfer.no-config': {
    en: 'There is no config to import. {path}: {why}',
    'zh-CN': '没有可导入的配置。{path}：{why}',
  },
  'transfer.no-files': {
    en: 'There is no config to import. There are no files.',
    'zh-CN': '没有可导入的配置：其中没有文件。',
  },
  'transfer.blocked': {
    en: 'Nothing was imported because of {path}. {why}',
    'zh-CN': '由于 {path}，未导入任何内容。{why}',
  },
  'transfer.cannot-be-read': { en: '{path} cannot be read: {why}.', 'zh-CN': '无法读取 {path}：{why}。' },
  'transfer.cannot-be-written': { en: '{path} cannot be written: {why}.', 'zh-CN': '无法写入 {path}：{why}。' },
  'transfer.no-such-path': { en: '{path} does not exist.', 'zh-CN': '{path} 不存在。' },
  'transfer.link-in-the-way': {
    en: '{path} is a link, so nothing was written.',
    'zh-CN': '{path} 是链接，因此未写入任何内容。',
  },
  'transfer.folder-in-the-way': {
    en: '{path} is a folder, so nothing was written.',
    'zh-CN': '{path} 是文件夹，因此未写入任何内容。',
  },
  'transfer.zip-overlaps': {
    en: 'This is not a zip file, or it is damaged (its entries overlap).',
    'zh-CN': '这不是 zip 文件，或文件已损坏（条目相互重叠）。',
  },
  'transfer.not-a-zip': { en: 'This is not a zip file, or it is damaged.', 'zh-CN': '这不是 zip 文件，或文件已损坏。' },
  'transfer.zip-refused': { en: 'The zip is refused: {entry} {why}.', 'zh-CN': '已拒绝该 zip：{entry} {why}。' },
  'transfer.entry.outside': { en: 'points outside it', 'zh-CN': '指向压缩包之外' },
  'transfer.entry.link': { en: 'is a link or a special file', 'zh-CN': '是链接或特殊文件' },
  'transfer.entry.encrypted': {
    en: 'has a password. Unpack the zip and import the folder',
    'zh-CN': '设有密码。请解压后导入文件夹',
  },
  'transfer.entry.not-deflated': {
    en: 'is not compressed with Deflate. Unpack the zip and import the folder',
    'zh-CN': '未使用 Deflate 压缩。请解压后导入文件夹',
  },
  'transfer.entry.too-large': { en: 'is larger than {max} MiB', 'zh-CN': '大于 {max} MiB' },
  'transfer.zip-checksum': {
    en: 'The zip is damaged: {entry} fails its checksum.',
    'zh-CN': 'zip 已损坏：{entry} 未通过校验。',
  },
  'transfer.bad-metadata': { en: '{name} {why}. Mend it or remove it.', 'zh-CN': '{name} {why}。请修正或删除该文件。' },
  'transfer.metadata.too-much': { en: 'lists more than an import can hold', 'zh-CN': '列出的内容超出了一次导入的上限' },
  'transfer.metadata.no-list': { en: 'has no `metadata` list', 'zh-CN': '中没有 `metadata` 列表' },
  'transfer.metadata.bad-yaml-at': { en: 'is not valid YAML at line {line}', 'zh-CN': '的第 {line} 行不是有效的 YAML' },
  'transfer.metadata.bad-yaml': { en: 'is not valid YAML', 'zh-CN': '不是有效的 YAML' },
  'transfer.metadata.no-name': {
    en: 'has no group or no dataId in item {item}',
    'zh-CN': '的第 {item} 项缺少 group 或 dataId',
  },
  'transfer.metadata.not-utf8': { en: 'cannot be read as UTF-8', 'zh-CN': '无法按 UTF-8 读取' },
  'transfer.several-exports': {
    en: 'There are several exports here, in {first} and {other}. Import one at a time.',
    'zh-CN': '其中包含多份导出，分别位于 {first} 和 {other}。请逐份导入。',
  },
  'transfer.nothing-to-export': {
    en: 'There is no published config to export. Check the namespace and the group.',
    'zh-CN': '没有可导出的已发布配置。请检查命名空间和分组。',
  },
  'transfer.same-name-twice': {
    en: 'Two of these configs have the same group and dataId. Export one namespace.',
    'zh-CN': '其中有两个配置的分组和 Data ID 相同。请一次只导出一个命名空间。',
  },
  'transfer.changed-after-preview': {
    en: 'Configs changed after the preview, so nothing was imported. Look again.',
    'zh-CN': '预览之后配置发生了变化，未导入任何内容。请重新查看。',
  },
  'transfer.bad-seed': { en: 'The seed {path} cannot be loaded. {why}', 'zh-CN': '无法加载初始配置 {path}。{why}' },
  'transfer.seed-not-utf8': {
    en: 'The seed {path} cannot be loaded. {why} A seed must be UTF-8; `confdesk import --encoding` reads other encodings.',
    'zh-CN': '无法加载初始配置 {path}。{why}初始配置必须是 UTF-8；其他编码可用 `confdesk import --encoding` 导入。',
  },
  'transfer.expired': {
    en: 'This import has expired. Choose its files again.',
    'zh-CN': '此次导入已过期，请重新选择文件。',
  },
} as const satisfies Wordings<'transfer'>;
