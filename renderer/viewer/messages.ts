import { defineMessages } from '../i18n/index.ts';

export const t = defineMessages('viewer', {
  en: {
    title: 'Confdesk demo',
    watching: 'Live, read-only',
    connecting: 'Connecting',
    connectingHint: 'Looking for the presenter’s machine.',
    live: 'The demo has not started',
    liveHint: 'It appears here by itself.',
    lost: 'Not connected',
    lostHint: 'Sharing has ended, or the network is down. This page keeps trying.',
    refused: 'This link is not valid',
    refusedHint: 'Ask the presenter for the current one.',
  },
  'zh-CN': {
    title: 'Confdesk 演示',
    watching: '实时，只读',
    connecting: '正在连接',
    connectingHint: '正在寻找演示者的电脑。',
    live: '演示尚未开始',
    liveHint: '开始后会自动显示在这里。',
    lost: '未连接',
    lostHint: '共享已结束，或网络已断开。本页会继续重试。',
    refused: '此链接无效',
    refusedHint: '请向演示者索取最新的链接。',
  },
});
