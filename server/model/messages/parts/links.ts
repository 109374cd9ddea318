import type { Wordings } from '../wording.ts';

export const links = {
  'links.gone': { en: 'This folder is no longer linked.', 'zh-CN': '该文件夹已取消关联。' },
  'links.exists': {
    en: '{path} is already linked to the namespace {namespace}.',
    'zh-CN': '{path} 已关联到命名空间 {namespace}。',
  },
  'links.no-readable-file': {
    en: '{config} has no readable file in {path}.',
    'zh-CN': '{config} 在 {path} 中没有可读取的文件。',
  },
  'links.name-not-utf8': {
    en: 'The name of {path} is not UTF-8, so it cannot be written. Rename it first.',
    'zh-CN': '{path} 的文件名不是 UTF-8，无法写入。请先重命名。',
  },
  'links.unreadable-metadata': {
    en: '{path} cannot be read at the moment. The folder is followed again once it can.',
    'zh-CN': '暂时无法读取 {path}。恢复可读后会继续跟踪该文件夹。',
  },
  'links.no-config-to-keep': { en: 'There is no such config to keep.', 'zh-CN': '没有可保留的配置。' },
  'links.no-file-to-keep': { en: 'There is no such file to keep.', 'zh-CN': '没有可保留的文件。' },
} as const satisfies Wordings<'links'>;
