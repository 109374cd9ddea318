import type { Wordings } from '../wording.ts';

/** Why the operating system refused a call, by its error code. Each is a clause to follow a colon. */
export const system = {
  'system.ENOENT': { en: 'there is no such file or folder', 'zh-CN': '文件或文件夹不存在' },
  'system.ENOTDIR': { en: 'a part of the path is not a folder', 'zh-CN': '路径中有一段不是文件夹' },
  'system.EISDIR': { en: 'it is a folder', 'zh-CN': '它是一个文件夹' },
  'system.EEXIST': { en: 'something of that name is already there', 'zh-CN': '已存在同名的文件或文件夹' },
  'system.ENOTEMPTY': { en: 'the folder is not empty', 'zh-CN': '文件夹不为空' },
  'system.EACCES': { en: 'permission is denied', 'zh-CN': '没有权限' },
  'system.EPERM': {
    en: 'it is not permitted, or another program holds it',
    'zh-CN': '操作不被允许，或已被其他程序占用',
  },
  'system.EBUSY': { en: 'another program is using it', 'zh-CN': '正被其他程序使用' },
  'system.EROFS': { en: 'the disk is read-only', 'zh-CN': '磁盘为只读' },
  'system.ENOSPC': { en: 'the disk is full', 'zh-CN': '磁盘已满' },
  'system.EDQUOT': { en: 'the disk quota is used up', 'zh-CN': '磁盘配额已用完' },
  'system.EIO': { en: 'the disk reported an error', 'zh-CN': '磁盘读写出错' },
  'system.ENAMETOOLONG': { en: 'the name is too long', 'zh-CN': '名称过长' },
  'system.ELOOP': { en: 'its symbolic links form a loop', 'zh-CN': '符号链接形成了循环' },
  'system.EMFILE': { en: 'Confdesk has too many files open', 'zh-CN': 'Confdesk 打开的文件过多' },
  'system.ENFILE': { en: 'this machine has too many files open', 'zh-CN': '本机打开的文件过多' },
  'system.EADDRINUSE': { en: 'the port is taken', 'zh-CN': '端口已被占用' },
  'system.EADDRNOTAVAIL': { en: 'this machine has no such address', 'zh-CN': '本机没有该地址' },
  'system.ECONNREFUSED': { en: 'the connection was refused', 'zh-CN': '连接被拒绝' },
  'system.ECONNRESET': { en: 'the connection was reset', 'zh-CN': '连接被重置' },
  'system.ETIMEDOUT': { en: 'it did not answer in time', 'zh-CN': '等待响应超时' },
  'system.ENOTFOUND': { en: 'the host name does not resolve', 'zh-CN': '无法解析主机名' },
  'system.EAI_AGAIN': { en: 'the name server did not answer', 'zh-CN': '域名服务器没有响应' },
  'system.EHOSTUNREACH': { en: 'there is no route to the host', 'zh-CN': '无法到达该主机' },
  'system.ENETUNREACH': { en: 'the network is unreachable', 'zh-CN': '网络不可达' },
  'system.other': { en: 'the system reported the error {code}', 'zh-CN': '系统返回了错误 {code}' },
} as const satisfies Wordings<'system'>;
