import { expect, test } from 'vitest';
import { defineMessages, i18n } from '../../renderer/i18n/index.ts';

import.meta.glob('../../renderer/**/*messages.ts', { eager: true });
const catalogs = i18n.global.messages.value;
const valuesIn = (message: string) => new Set(message.match(/\{\w+\}/g));

test('both languages have every message, and Chinese asks for no value that English lacks', () => {
  expect(Object.keys(catalogs.en)).toContain('frame.palette');
  expect(Object.keys(catalogs['zh-CN']).sort()).toEqual(Object.keys(catalogs.en).sort());
  for (const [key, message] of Object.entries(catalogs['zh-CN'])) {
    expect([...valuesIn(catalogs.en[key])], key).toEqual(
      expect.arrayContaining([...valuesIn(message)].filter((name) => name !== '{count}')),
    );
  }
});

test.for(['en', 'zh-CN'] as const)('every %s message compiles, also those that no journey shows', (locale) => {
  for (const key of Object.keys(catalogs[locale])) expect(() => i18n.global.t(key, {}, { locale }), key).not.toThrow();
});

test('a feature knows the shared terms, and its own wording comes first', () => {
  const messages = { group: '{count} processes' };
  const t = defineMessages('own', { en: messages, 'zh-CN': messages });
  expect([t('namespace'), t('group', { count: 2 })]).toEqual(['Namespace', '2 processes']);
});

test('an @ is text, a count chooses the form, and values are not read as syntax', () => {
  const messages = { note: '@Value of {name}', files: '{count} file | {count} files' };
  const t = defineMessages('sample', { en: messages, 'zh-CN': messages });
  expect(t('note', { name: '{a}|@:b' })).toBe('@Value of {a}|@:b');
  expect([0, 1, 2].map((count) => t('files', { count }))).toEqual(['0 files', '1 file', '2 files']);
});
