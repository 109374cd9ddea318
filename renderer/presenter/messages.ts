import { defineMessages } from '../i18n/index.ts';

export const t = defineMessages('presenter', {
  en: {
    section: 'Screen sharing',
    title: 'Presenter mode',
    hint: 'Hides passwords, tokens and keys on every page. What apps read, and what you copy or publish, stays the same.',
    masked: 'Secrets hidden',
    turnOn: 'Turn presenter mode on',
    turnOff: 'Turn presenter mode off',
  },
  'zh-CN': {
    section: '屏幕共享',
    title: '演示者模式',
    hint: '在所有页面隐藏密码、令牌和密钥。应用读到的内容，以及复制或发布的内容都不受影响。',
    masked: '已隐藏敏感值',
    turnOn: '开启演示者模式',
    turnOff: '关闭演示者模式',
  },
});
