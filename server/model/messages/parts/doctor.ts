import type { Wordings } from '../wording.ts';

export const doctor = {
  'doctor.source-gone': {
    en: '{key} no longer exists.',
    'zh-CN': '{key}已不存在。',
  },
  'doctor.no-formal-release': {
    en: 'The history of {key} holds no formal release.',
    'zh-CN': '{key}的历史中没有正式版本。',
  },
  'doctor.not-parsed': { en: 'The configs’ syntax was not checked. {why}', 'zh-CN': '未能检查配置的语法。{why}' },
  'doctor.finding-gone': { en: 'That finding no longer applies.', 'zh-CN': '该问题已不存在。' },
} as const satisfies Wordings<'doctor'>;
