import type { Problem, ProblemCode } from '../../../server/formats/problems.ts';
import { defineMessages } from '../../i18n/index.ts';

const chinese: Record<ProblemCode, string> = {
  syntax: '语法错误：{message}',
  'duplicate-key': '重复的键：{message}',
  'bad-escape': '无效的转义：{message}',
  'unknown-alias': '未定义的别名：{message}',
  'unknown-tag': '未知的标签：{message}',
  'json-comment': 'JSON 不允许注释：{message}',
  'too-large': '内容过大，未做语法检查。',
  'too-deep': '嵌套层级过深。',
  'expands-too-far': '展开后的键值过多，无法读取。',
};
const english = Object.fromEntries(Object.keys(chinese).map((code) => [code, '{message}'])) as typeof chinese;
const t = defineMessages('problems', { en: english, 'zh-CN': chinese });

export function describeProblem({ code, message }: Problem): string {
  return t(code, { message });
}
