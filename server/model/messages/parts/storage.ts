import type { Wordings } from '../wording.ts';
import { mysql } from './mysql.ts';

export const storage = {
  ...mysql,
  'storage.no-backups-in-memory': {
    en: 'This server keeps its data in memory, and so has no backups.',
    'zh-CN': '此服务器的数据保存在内存中，因此没有备份。',
  },
  'storage.no-backups-on-mysql': {
    en: 'The data is in MySQL, so local backups do not apply. Back up and restore the database with its own tools.',
    'zh-CN': '数据保存在 MySQL 中，本地备份不适用。请使用数据库自带的工具备份和恢复。',
  },
  'storage.no-backup-yet': { en: 'There is no backup yet.', 'zh-CN': '还没有备份。' },
  'storage.no-such-backup': { en: 'There is no backup named {name}.', 'zh-CN': '没有名为 {name} 的备份。' },
  'storage.newer-format': {
    en: '{file} has format {version}, and this Confdesk reads up to {supported}. Upgrade Confdesk to open it.',
    'zh-CN': '{file} 的格式版本为 {version}，而当前 Confdesk 最高只支持 {supported}。请升级 Confdesk 后再打开。',
  },
  'storage.folder-in-use': {
    en: 'Another Confdesk is using {folder}. Stop it, or choose another folder with --data-dir.',
    'zh-CN': '另一个 Confdesk 正在使用 {folder}。请先停止它，或用 --data-dir 指定其他文件夹。',
  },
  'storage.disk-full': {
    en: 'The disk holding {folder} is full. Free some space and try again.',
    'zh-CN': '{folder} 所在的磁盘已满。请释放一些空间后重试。',
  },
  'storage.disk-failed': {
    en: 'The data folder {folder} cannot be used: {reason}.',
    'zh-CN': '无法使用数据文件夹 {folder}：{reason}。',
  },
  'storage.unexpected': { en: 'an unexpected error occurred', 'zh-CN': '发生了意外错误' },
  'storage.journal-failed': {
    en: 'The journal in {folder} cannot be written, so Confdesk is read-only. Check the disk and restart.',
    'zh-CN': '无法写入 {folder} 中的预写日志，Confdesk 已转为只读。请检查磁盘后重启。',
  },
  'storage.folder-lost': {
    en: "The data folder {folder} was deleted, moved or replaced while Confdesk was running, so Confdesk is read-only. Your data is still in memory: save it on the console's Overview page before you stop Confdesk.",
    'zh-CN':
      '数据文件夹 {folder} 在 Confdesk 运行期间被删除、移动或替换，Confdesk 已转为只读。数据仍在内存中：请在停止 Confdesk 之前，到控制台的概览页保存。',
  },
  'storage.folder-not-lost': {
    en: 'The data folder is in place, so there is nothing to rescue. Take a backup instead.',
    'zh-CN': '数据文件夹完好，无需抢救。如有需要，请创建备份。',
  },
  'storage.folder-not-empty': {
    en: '{folder} is not empty. Choose a new or empty folder.',
    'zh-CN': '{folder} 不是空文件夹。请选择新的或空的文件夹。',
  },
  'storage.database-failed': {
    en: 'The database could not take a saved change, so Confdesk is read-only. Restart it to recover.',
    'zh-CN': '一项已保存的更改未能写入数据库，Confdesk 已转为只读。重启即可恢复。',
  },
  'storage.database-full': {
    en: 'The database has reached its limit of {mebibytes} MiB. To make room, erase history, in the console or with "confdesk erase-history". A deleted config takes up room until its history is erased.',
    'zh-CN':
      '数据库已达到 {mebibytes} MiB 的上限。请在控制台或用“confdesk erase-history”清除历史版本以腾出空间。已删除的配置在其历史被清除之前仍占用空间。',
  },
  'storage.write-too-large': {
    en: 'One change can hold at most {mebibytes} MiB. Split it into several.',
    'zh-CN': '单次更改最多 {mebibytes} MiB，请分成多次进行。',
  },
  'storage.too-many-waiting': {
    en: 'Too many changes are waiting for the disk. Try again shortly.',
    'zh-CN': '等待写入磁盘的更改过多，请稍后重试。',
  },
  'storage.damaged': { en: '{file} is damaged: {problem}.', 'zh-CN': '{file} 已损坏：{problem}。' },
  'storage.damage.empty': { en: 'it is empty', 'zh-CN': '文件为空' },
  'storage.damage.missing': { en: 'it is missing', 'zh-CN': '文件不存在' },
  'storage.damage.not-sqlite': { en: 'it is not a SQLite file', 'zh-CN': '它不是 SQLite 文件' },
  'storage.damage.checksum': { en: 'it fails its checksum', 'zh-CN': '校验和不匹配' },
  'storage.damage.record-checksum': {
    en: 'the record at byte {offset} fails its checksum',
    'zh-CN': '第 {offset} 字节处的记录校验和不匹配',
  },
  'storage.damage.gap': {
    en: 'it does not follow on from record {sequence}',
    'zh-CN': '它与第 {sequence} 条记录不连续',
  },
  'storage.damage.no-journal': { en: 'its journal is missing', 'zh-CN': '缺少预写日志' },
  'storage.restore-advice': {
    en: '{damage} Nothing was changed; "confdesk restore" goes back to the last backup, {name}.',
    'zh-CN': '{damage}未做任何更改；运行“confdesk restore”可恢复到最近的备份 {name}。',
  },
  'storage.start-afresh-advice': {
    en: '{damage} Nothing was changed, and there is no backup yet; move the folder away to start afresh.',
    'zh-CN': '{damage}未做任何更改，也还没有备份；将该文件夹移走即可重新开始。',
  },
} as const satisfies Wordings<'storage'>;
