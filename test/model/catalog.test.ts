import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { catalog } from '../../server/model/messages/catalog.ts';
import type { Wording } from '../../server/model/messages/wording.ts';

const entries = Object.entries<Wording>(catalog);
const codesWhere = (faulty: (wording: Wording, code: string) => boolean) =>
  entries.filter(([code, wording]) => faulty(wording, code)).map(([code]) => code);
const placeholder = /\{\w+\}/g;
const placeholdersOf = (text: string) => [...new Set(text.match(placeholder))].sort().join();

function sourceOutsideCatalog() {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  return ['server', 'renderer', 'electron']
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, `${name}`)))
    .filter((path) => /\.(ts|vue)$/.test(path) && !path.includes(join('messages', 'parts')))
    .map((path) => readFileSync(join(root, path), 'utf8'))
    .join('\n');
}

test('both languages have the same placeholders', () => {
  expect(codesWhere((wording) => placeholdersOf(wording.en) !== placeholdersOf(wording['zh-CN']))).toEqual([]);
});

test('a singular has the placeholders of its plural, apart from the count', () => {
  const differs = ({ en, one }: Wording) =>
    one !== undefined && placeholdersOf(`${one}{count}`) !== placeholdersOf(`${en}{count}`);
  expect(codesWhere(differs)).toEqual([]);
});

test('every wording with words of its own is in Chinese', () => {
  const hasWords = (text: string) => /[a-z]/i.test(text.replace(placeholder, ''));
  // Nacos's own Chinese console leaves this term in English.
  const isChinese = (text: string) => /\p{Script=Han}/u.test(text) || text === 'Data ID';
  expect(codesWhere((wording) => hasWords(wording.en) && !isChinese(wording['zh-CN']))).toEqual([]);
});

test('every message is used', () => {
  const source = sourceOutsideCatalog();
  // Some codes are put together, as in `system.${code}`.
  const prefixes = Array.from(source.matchAll(/`([a-z]+\.[\w.-]*)\$\{/g), ([, prefix]) => prefix!);
  const isUsed = (code: string) => source.includes(`'${code}'`) || prefixes.some((prefix) => code.startsWith(prefix));
  expect(codesWhere((_, code) => !isUsed(code))).toEqual([]);
});
