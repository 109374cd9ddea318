import type { Wordings } from '../wording.ts';

/** Each `entry.*` completes `zip-refused`, and each `metadata.*` completes `bad-metadata`. */
export const transfer = {
  'transfer.reason.new': { en: 'There is no such config yet.', 'zh-CN': '尚无此配置。' },
  'transfer.reason.same': { en: 'The config is the same already.', 'zh-CN': '配置已与文件相同。' },
  'transfer.reason.content-differs': { en: 'The config exists with other content.', 'zh-CN': '配置已存在，内容不同。' },
  'transfer.reason.details-differ': {
    en: 'The config exists with another type, description, app, tags, data key or gray rule.',
    'zh-CN': '配置已存在，类型、描述、应用、标签、数据密钥或灰度规则不同。',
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
  'transfer.metadata.no-list': { en: 'has no `{key}` list', 'zh-CN': '中没有 `{key}` 列表' },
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
  'transfer.reason.twins-differ': {
    en: 'Two versions of it conflict.',
    'zh-CN': '它有两个相互冲突的版本。',
  },
  'transfer.twins': {
    en: 'It is under the empty tenant at {blank}, and under public with other content at {named}. Remove one.',
    'zh-CN': '{blank} 中的租户为空，{named} 中的租户为 public，两者内容不同。请删除其中一个。',
  },
  'transfer.reason.archive': {
    en: 'It is a zip or a database dump. Import it by itself.',
    'zh-CN': '这是 zip 或数据库导出文件，请单独导入。',
  },
  'transfer.reason.beside-archive': {
    en: 'It is not the zip or dump that this folder holds.',
    'zh-CN': '它不是此文件夹中要导入的 zip 或数据库导出文件。',
  },
  'transfer.reason.outside-namespace': {
    en: 'It is in no folder that .namespaces.yml lists.',
    'zh-CN': '它不在 .namespaces.yml 列出的任何文件夹中。',
  },
  'transfer.reason.leftover-parts': {
    en: 'These are old parts in config_info_aggr. The config in config_info is the live one.',
    'zh-CN': '这是 config_info_aggr 中遗留的片段，以 config_info 中的配置为准。',
  },
  'transfer.reason.gray-rule-unknown': {
    en: 'It is a gray release whose rule is neither by IP nor by tag.',
    'zh-CN': '这是灰度版本，其规则既不是按 IP 也不是按标签。',
  },
  'transfer.reason.gray-rule-missing': {
    en: 'It is a gray release, and only Nacos’s database says whom it is for.',
    'zh-CN': '这是灰度版本，其适用对象只记录在 Nacos 的数据库中。',
  },
  'transfer.reason.gray-not-sent': {
    en: 'It is a gray release, which is not sent to another server.',
    'zh-CN': '这是灰度版本，不会发送到其他服务器。',
  },
  'transfer.aggregate': {
    en: 'Merged from {count} parts in config_info_aggr.',
    one: 'Merged from {count} part in config_info_aggr.',
    'zh-CN': '由 config_info_aggr 中的 {count} 个片段合并而成。',
  },
  'transfer.note.other-tables': {
    en: 'Only configs, gray releases and namespaces are imported. The rows of these tables are left out: {tables}.',
    'zh-CN': '只导入配置、灰度版本和命名空间。以下表中的数据不会导入：{tables}。',
  },
  'transfer.note.derby': {
    en: 'Types, descriptions, namespace names, history and users are only in Nacos’s Derby files, which are not read. To bring the first two, export from Nacos.',
    'zh-CN':
      '类型、描述、命名空间名称、历史和用户只保存在 Nacos 的 Derby 文件中，不会被读取。如需类型和描述，请从 Nacos 导出。',
  },
  'transfer.note.database': {
    en: 'Types, descriptions, namespace names, history and users are only in Nacos’s database (Derby or MySQL), not in these files.',
    'zh-CN': '类型、描述、命名空间名称、历史和用户只保存在 Nacos 的数据库（Derby 或 MySQL）中，不在这些文件里。',
  },
  'transfer.note.public-moved': {
    en: 'The configs of public go to {namespace}. All others go to their own namespaces.',
    'zh-CN': 'public 中的配置将导入 {namespace}，其余配置导入各自的命名空间。',
  },
  'transfer.note.new-namespaces': {
    en: 'Namespaces that the import creates: {names}.',
    'zh-CN': '新建的命名空间：{names}。',
  },
  'transfer.note.folder-groups': {
    en: 'Folder names are taken as groups: {groups}. An app that names no group asks for DEFAULT_GROUP; for such apps, import with that group.',
    'zh-CN':
      '文件夹名将作为分组：{groups}。未指定分组的应用请求的是 DEFAULT_GROUP；对于这类应用，请在导入时指定该分组。',
  },
  'transfer.note.shared-app': {
    en: 'The line {key} in .meta.yml fits several configs, so none of them gets its app.',
    'zh-CN': '.meta.yml 中的 {key} 一行对应多个配置，因此不会为它们设置应用。',
  },
  'transfer.old-format.type': {
    en: 'The old format holds no types, so these lose theirs ({total}): {names}.',
    'zh-CN': '旧格式不保存类型，以下配置的类型将丢失（{total} 个）：{names}。',
  },
  'transfer.old-format.description': {
    en: 'The old format holds no descriptions, so these lose theirs ({total}): {names}.',
    'zh-CN': '旧格式不保存描述，以下配置的描述将丢失（{total} 个）：{names}。',
  },
  'transfer.old-format.tags': {
    en: 'The old format holds no tags, so these lose theirs ({total}): {names}.',
    'zh-CN': '旧格式不保存标签，以下配置的标签将丢失（{total} 个）：{names}。',
  },
  'transfer.old-format.app': {
    en: 'The old format cannot hold the app of these ({total}): {names}.',
    'zh-CN': '旧格式无法保存以下配置的应用（{total} 个）：{names}。',
  },
  'transfer.old-format.data-key': {
    en: 'The old format holds no data keys, so the exported copies of these cannot be decrypted ({total}): {names}.',
    'zh-CN': '旧格式不保存数据密钥，以下配置导出后无法解密（{total} 个）：{names}。',
  },
  'transfer.old-format.name': {
    en: 'Confdesk imports these, but Nacos will skip them because of their names ({total}): {names}.',
    'zh-CN': 'Confdesk 可以导入以下配置，但 Nacos 会因名称而跳过它们（{total} 个）：{names}。',
  },
  'transfer.old-format.one-namespace': {
    en: 'The old format holds only one namespace.',
    'zh-CN': '旧格式只能保存一个命名空间。',
  },
  'transfer.metadata.no-folder': {
    en: 'has no id or no plain folder name in item {item}',
    'zh-CN': '的第 {item} 项缺少 id 或有效的文件夹名',
  },
  'transfer.several-archives': {
    en: 'There are several zips or dumps here, such as {first} and {other}. Import one at a time.',
    'zh-CN': '其中有多个 zip 或数据库导出文件，如 {first} 和 {other}。请逐个导入。',
  },
  'transfer.only-derby': {
    en: 'This Nacos has its configs only in its Derby files, which cannot be read. Start it once, so that it writes data/config-data, or export from it.',
    'zh-CN': '此 Nacos 的配置只保存在 Derby 文件中，无法读取。请启动它一次以生成 data/config-data，或从中导出。',
  },
  'transfer.dump-too-large': {
    en: 'The file is larger than {max} MiB. If it is a dump, make one without the table his_config_info.',
    'zh-CN': '文件大于 {max} MiB。如果是数据库导出文件，请在导出时排除 his_config_info 表。',
  },
  'transfer.sql.refused': {
    en: 'Nothing was imported from {name}, because of line {line}. {why}',
    'zh-CN': '由于第 {line} 行，未从 {name} 导入任何内容。{why}',
  },
  'transfer.sql.cut': {
    en: 'The file ends before what begins here does. It was cut short, or a quote or the last semicolon is missing.',
    'zh-CN': '从这里开始的内容尚未结束，文件就结束了。文件可能被截断，或缺少引号或最后的分号。',
  },
  'transfer.sql.cut-between': {
    en: 'The dump stops here without its closing statements, so it was cut short.',
    'zh-CN': '导出文件在这里结束，缺少结尾语句，说明它被截断了。',
  },
  'transfer.sql.empty': {
    en: 'The file holds no statement, so the export that wrote it may have failed.',
    'zh-CN': '文件中没有任何语句，生成它的导出可能失败了。',
  },
  'transfer.sql.lone-cr': {
    en: 'It ends in a carriage return alone (CR), which MySQL does not take as the end of a line. Save the file with LF or CRLF line ends.',
    'zh-CN': '该行仅以回车符（CR）结尾，MySQL 不把它当作换行。请用 LF 或 CRLF 换行符重新保存文件。',
  },
  'transfer.sql.odd-space': {
    en: 'It has a no-break or full-width space, as text copied from a web page does. Replace those outside quotes with plain spaces.',
    'zh-CN': '该行含有不换行空格或全角空格，常见于从网页复制的文本。请把引号之外的这类空格换成普通空格。',
  },
  'transfer.sql.uncommitted': {
    en: 'This write is never committed, so the file may have been cut short.',
    'zh-CN': '这里的写入没有提交，文件可能被截断了。',
  },
  'transfer.sql.unexpected': {
    en: '{found} is not expected here. Only MySQL scripts are read.',
    'zh-CN': '这里不应出现 {found}。仅支持 MySQL 脚本。',
  },
  'transfer.sql.unsupported': {
    en: 'Only inserts of values and simple updates of config rows are worked out. Run the script in MySQL and import a dump of the result.',
    'zh-CN': '对配置数据只支持插入值和简单更新。请在 MySQL 中执行脚本，再导入其结果的导出文件。',
  },
  'transfer.sql.unknown-rows': {
    en: 'Only a database could tell which rows this matches.',
    'zh-CN': '只有数据库才能确定这条语句匹配哪些行。',
  },
  'transfer.sql.unknown-value': {
    en: 'The value of {column} cannot be worked out without a database, or is too large.',
    'zh-CN': '{column} 的值离开数据库无法算出，或者过大。',
  },
  'transfer.sql.unknown-mode': {
    en: 'It cannot be told which sql_mode this sets, which decides how strings are read.',
    'zh-CN': '无法确定这里设置的 sql_mode，而它决定字符串的读法。',
  },
  'transfer.sql.column-count': {
    en: 'The row has {values} values for {columns} columns.',
    'zh-CN': '这一行有 {values} 个值，但有 {columns} 列。',
  },
  'transfer.sql.duplicate': {
    en: 'The row has the same id or name as that of line {line}, which a database would refuse.',
    'zh-CN': '这一行与第 {line} 行的 ID 或名称相同，数据库会拒绝它。',
  },
  'transfer.sql.several-databases': {
    en: 'The script fills several Nacos databases: {names}. Import one at a time.',
    'zh-CN': '脚本写入了多个 Nacos 数据库：{names}。请逐个导入。',
  },
  'transfer.sql.not-nacos': {
    en: 'The script has no table config_info, so it is no dump of Nacos. To keep it as a config, import it inside a group folder.',
    'zh-CN': '脚本中没有 config_info 表，不是 Nacos 的导出文件。如需将其保存为配置，请放入分组文件夹后导入。',
  },
  'transfer.partly-imported': {
    en: 'Imported into {done}, but not into {failed} or any later namespace. {why}',
    'zh-CN': '已导入 {done}，但 {failed} 及其后的命名空间未导入。{why}',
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
