import { expect, onTestFinished, test } from 'vitest';
import { describeError } from '../../renderer/api/failure.ts';
import { i18n } from '../../renderer/i18n/index.ts';

test("a Chinese page shows its own errors as they are, and none of the browser's English", () => {
  const denied = new DOMException('Write permission denied.', 'NotAllowedError');
  expect(describeError(denied)).toBe('Write permission denied.');
  i18n.global.locale.value = 'zh-CN';
  onTestFinished(() => void (i18n.global.locale.value = 'en'));
  expect(describeError(denied)).toBe('浏览器未能完成此操作（NotAllowedError）。请重试或刷新页面。');
  expect(describeError(new Error('无法读取 a.zip。'))).toBe('无法读取 a.zip。');
});
