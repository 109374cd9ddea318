import { createServer } from 'node:http';
import type { Locator, Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { listen } from '../../server/net/listen.ts';
import { testServer } from '../support/server.ts';
import { expect, openConsole, see, test } from './harness.ts';

const browser = { locale: 'zh-CN' };
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last();

/** Three English words in a row. Names such as "Data ID" and "Java SDK" have fewer. */
const englishSentence = /[A-Za-z]+,? [a-z]+,? [a-z]+/;

async function seeOnlyChinese(within: Locator, text: string | RegExp) {
  await see(within.getByRole('alert').first());
  await expect.poll(async () => (await within.getByRole('alert').allInnerTexts()).join('\n')).toMatch(text);
  expect(await within.page().locator('body').innerText()).not.toMatch(englishSentence);
}

/** A server that has just closed leaves both of its ports free. */
async function freePort() {
  const { port, close } = await testServer();
  await close();
  return port;
}

test('a conflict is told in Chinese', async () => {
  const { page, publish, contentOf } = await openConsole('/configs?dialog=new', { browser });
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Data ID').fill('shop.yaml');
  await dialog.getByRole('textbox', { name: '配置内容' }).click();
  await page.keyboard.insertText('a: 2');
  await publish('shop.yaml', 'a: 1');
  await button(page, '创建并发布').click();
  await seeOnlyChinese(dialog, /shop\.yaml（分组 DEFAULT_GROUP，命名空间 public）\s?已存在/);
  expect(contentOf('shop.yaml')).toBe('a: 1');
});

test('a taken port is told in Chinese, at the start and when it is chosen', async () => {
  const port = await freePort();
  onTestFinished((await listen(createServer(), '127.0.0.1', port)).close);
  const server = { port, consolePort: 0, onPortTaken: 'keep-console', log: () => undefined } as const;
  const { page } = await openConsole('/', { server, browser });
  await seeOnlyChinese(page.locator('body'), `端口 ${port} 已被占用`);

  const chosen = await freePort();
  onTestFinished((await listen(createServer(), '127.0.0.1', chosen)).close);
  await page.goto('/settings');
  await page.getByLabel('Nacos 端口').fill(String(chosen));
  await page.getByLabel('Nacos 端口').press('Enter');
  await seeOnlyChinese(page.locator('body'), `端口 ${chosen} 已被占用`);
});

test('a bad archive is told in Chinese', async () => {
  const { page } = await openConsole('/configs?import=public', { browser });
  const dialog = page.getByRole('dialog');
  const cutShort = { name: 'export.zip', mimeType: 'application/zip', buffer: Buffer.from('PK\x03\x04cut') };
  await dialog.locator('input[type=file][multiple]').setInputFiles(cutShort);
  await seeOnlyChinese(dialog, '这不是 zip 文件，或文件已损坏');
});

test('an unreachable remote is told in Chinese', async () => {
  const { page } = await openConsole('/remotes?add=1', { browser });
  const dialog = page.getByRole('dialog');
  const port = await freePort();
  await dialog.getByLabel('名称', { exact: true }).fill('team');
  await dialog.getByLabel('地址').fill(`127.0.0.1:${port}`);
  await button(page, '连接').click();
  await seeOnlyChinese(dialog, new RegExp(`无法连接 .*127\\.0\\.0\\.1:${port}`));
});

test('an invalid form is told in Chinese, with the field and its limit', async () => {
  const { page } = await openConsole('/clients', { browser });
  const dialog = page.getByRole('dialog');
  await button(page, '启动模拟客户端').click();
  await dialog.getByLabel('监听配置').fill('shop.yaml');
  await dialog.getByLabel('应用', { exact: true }).fill('x'.repeat(129));
  await button(page, '启动').click();
  await seeOnlyChinese(dialog, '应用名：最多 128 个字符。');
});
