import { expect, test } from 'vitest';
import { validateConfig } from '../../server/formats/parse.ts';
import { sentenceOf } from '../../server/model/messages/findings.ts';
import { fillIn } from '../../server/model/messages/fill-in.ts';
import { wordsOf } from '../../server/model/messages/message.ts';

test.each([
  ['yaml', 'a: 1\na: 2', '键“a”出现了两次，整份配置会被拒绝。'],
  ['yaml', 'a: *b', '此前没有定义完整的同名锚点。'],
  ['properties', 'a=C:\\users', '“\\u”后面需要四位十六进制数字。反斜杠本身请写成“\\\\”。'],
  ['json', '{"a" 1}', '语法错误：Colon expected.'],
] as const)('a problem in %s %j is worded in Chinese', (type, text, chinese) => {
  expect(validateConfig(text, type).map(({ reason }) => wordsOf(reason, 'zh-CN'))).toEqual([chinese]);
});

test("a problem inside a finding follows the finding's language", () => {
  const { line, reason } = validateConfig('a: 1\na: 2', 'yaml')[0]!;
  const key = { namespace: 'public', group: 'G', dataId: 'app.yaml' };
  const facts = { format: 'YAML', line, problem: reason };
  const finding = { id: '1', kind: 'unparsable', severity: 'error', key, facts } as const;
  expect(sentenceOf(finding)).toBe(
    'app.yaml (group G, namespace public) is not valid YAML at line 2: The key "a" appears twice, so the whole config is rejected.',
  );
  expect(sentenceOf(finding, (_, values) => fillIn('{problem}', values), 'zh-CN')).toBe(
    '键“a”出现了两次，整份配置会被拒绝。',
  );
});
