import type { Wordings } from '../wording.ts';

export const mysql = {
  'storage.mysql.bad-url': {
    en: 'Give the database as mysql://user:password@host:port/database. Write @, /, ?, # and % in the password as %40, %2F, %3F, %23 and %25.',
    'zh-CN':
      '请按 mysql://user:password@host:port/database 的格式填写数据库。密码中的 @、/、?、# 和 % 须写成 %40、%2F、%3F、%23 和 %25。',
  },
  'storage.mysql.bad-option': {
    en: 'The database URL takes only ssl-mode (DISABLED, PREFERRED, REQUIRED or VERIFY_IDENTITY) and ssl-ca.',
    'zh-CN': '数据库 URL 只支持 ssl-mode（DISABLED、PREFERRED、REQUIRED 或 VERIFY_IDENTITY）和 ssl-ca 两个参数。',
  },
  'storage.mysql.no-ca-file': {
    en: 'The certificate authority in {file} cannot be read: {reason}.',
    'zh-CN': '无法读取 {file} 中的证书颁发机构：{reason}。',
  },
  'storage.mysql.away': {
    en: 'The database {database} cannot be used: {reason}.',
    'zh-CN': '无法使用数据库 {database}：{reason}。',
  },
  'storage.mysql.why.login': { en: 'it refused the user or the password', 'zh-CN': '用户名或密码被拒绝' },
  'storage.mysql.why.login-needs-tls': {
    en: 'this user can log in only over TLS, which is off in the URL or on the server',
    'zh-CN': '该用户只能通过 TLS 登录，但 URL 或服务器关闭了 TLS',
  },
  'storage.mysql.why.login-method': {
    en: 'this user’s authentication plugin is not supported, so give the user a plain password',
    'zh-CN': '不支持该用户的认证插件，请为其设置普通密码',
  },
  'storage.mysql.why.rights': {
    en: 'the user needs the rights SELECT, INSERT, UPDATE and DELETE, and CREATE the first time',
    'zh-CN': '该用户需要 SELECT、INSERT、UPDATE、DELETE 权限，首次连接还需要 CREATE 权限',
  },
  'storage.mysql.why.no-database': { en: 'it does not exist, so create it first', 'zh-CN': '它不存在，请先创建' },
  'storage.mysql.why.read-only': { en: 'it is read-only', 'zh-CN': '它是只读的' },
  'storage.mysql.why.tls': {
    en: 'TLS could not be set up, or its certificate is not trusted',
    'zh-CN': '无法建立 TLS 连接，或其证书不受信任',
  },
  'storage.mysql.why.error': { en: 'it answered with error {number}', 'zh-CN': '它返回了错误 {number}' },
  'storage.mysql.why.no-answer': { en: 'it does not answer', 'zh-CN': '它没有响应' },
  'storage.mysql.busy': {
    en: 'Another writer is holding the database {database}. Nothing was saved; try again.',
    'zh-CN': '数据库 {database} 正被其他写入方占用。未保存任何内容，请重试。',
  },
  'storage.mysql.outcome-unknown': {
    en: 'The database went away while this change was being committed, so it may or may not be saved. Check once it is back.',
    'zh-CN': '提交这项更改时数据库断开了，因此无法确定是否已保存。请在其恢复后核对。',
  },
  'storage.mysql.changed-meanwhile': {
    en: 'Something that this change rests on was just changed in the database. Nothing was saved; look again and repeat it.',
    'zh-CN': '这项更改所依据的数据刚刚在数据库中被修改。未保存任何内容，请重新查看后再试。',
  },
  'storage.mysql.table-missing': {
    en: 'The database {database} has config_info but not {table}, so it is not a whole Nacos database.',
    'zh-CN': '数据库 {database} 有 config_info 表但缺少 {table} 表，不是完整的 Nacos 数据库。',
  },
  'storage.mysql.same-name': {
    en: 'The database takes this name for one that it already has, from which it differs only by case, accents or trailing spaces. Choose another name.',
    'zh-CN': '该名称与已有名称仅有大小写、重音或末尾空格之差，数据库会将两者视为相同。请换一个名称。',
  },
  'storage.mysql.characters-refused': {
    en: 'The character set of the database cannot hold some of this text. Nothing was saved.',
    'zh-CN': '数据库的字符集无法保存其中的部分文本。未保存任何内容。',
  },
  'storage.mysql.length-refused': {
    en: 'Some of this text is longer than its column in the database. Nothing was saved.',
    'zh-CN': '部分文本超出了数据库中对应列的长度。未保存任何内容。',
  },
  'storage.mysql.three-bytes': {
    en: '{owner} has an emoji or another rare character, which the three-byte utf8 column {column} cannot hold. Remove it, or convert the table to utf8mb4.',
    'zh-CN':
      '{owner} 含有表情符号或其他生僻字符，三字节 utf8 列 {column} 无法保存。请删除该字符，或将表转换为 utf8mb4。',
  },
  'storage.mysql.too-long': {
    en: '{owner} does not fit the database, where {column} holds at most {max} characters.',
    'zh-CN': '{owner} 无法存入数据库：{column} 最多只能保存 {max} 个字符。',
  },
  'storage.mysql.no-column': {
    en: '{owner} cannot be saved, because this database lacks the column {column}.',
    'zh-CN': '无法保存 {owner}：此数据库缺少 {column} 列。',
  },
  'storage.mysql.packet': {
    en: 'This is more than the database takes at once: its max_allowed_packet is {maxBytes} bytes.',
    'zh-CN': '超出了数据库单次可接收的大小：其 max_allowed_packet 为 {maxBytes} 字节。',
  },
  'storage.mysql.no-following': {
    en: 'A node on MySQL cannot follow another server, because all nodes must serve the same. Follow from a Confdesk with the embedded store.',
    'zh-CN':
      '使用 MySQL 的节点不能跟随其他服务器，因为所有节点必须提供相同的内容。请在使用内嵌存储的 Confdesk 上跟随。',
  },
  'storage.mysql.no-demo': {
    en: 'The demo would write to the shared database. Run it on a Confdesk with the embedded store.',
    'zh-CN': '演示会写入共享数据库。请在使用内嵌存储的 Confdesk 上运行。',
  },
  'storage.mysql.no-folder': {
    en: 'This server keeps no data folder, in which the choice would be saved.',
    'zh-CN': '此服务器没有数据文件夹，无法保存该选择。',
  },
  'storage.mysql.beside-nacos': {
    en: 'A Nacos that still runs on this database has its own service registry, and sees writes made here late or, if it is standalone, only after a restart.',
    'zh-CN':
      '仍在此数据库上运行的 Nacos 有自己的服务注册表；在这里写入的内容它会延迟看到，单机模式下则要重启后才能看到。',
  },
} as const satisfies Wordings<'storage'>;
