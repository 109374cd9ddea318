import type { Page } from 'playwright-core';
import { consoleServer } from '../console/test-server.ts';
import { author, eventually, keyNamed, md5, temporaryFolder } from '../support/server.ts';
import { button, choose, confirm, editorOf, publishDraft, row } from './configs-page.ts';
import { expect, openConsole, retype, review, see, seeNo, seeToast, test } from './harness.ts';

const key = keyNamed('app.yaml');
const lines = (first: number, last: number) => `first: ${first}\nmiddle: 0\nlast: ${last}\n`;
const tagged = (tag: string) => ({ kind: 'tag', tag }) as const;
const asksBeforeLeaving = (page: Page) =>
  page.evaluate(() => !window.dispatchEvent(new Event('beforeunload', { cancelable: true })));

async function openEditor(options?: Parameters<typeof openConsole>[1], query = '') {
  const opened = await openConsole(`/configs?dataId=app.yaml${query}`, options);
  await opened.publish('app.yaml', lines(0, 0));
  await see(editorOf(opened.page).getByText('middle'));
  return { ...opened, draft: () => opened.server.core.drafts.get(key)?.text() };
}

test('two tabs that edit while the server is stopped keep both edits, and the desktop asks before it quits', async () => {
  const dataDir = await temporaryFolder();
  const { page, server } = await openEditor({ server: { dataDir } });
  const other = await page.context().newPage();
  await other.addInitScript(() => Object.assign(window, { confdeskDesktop: {} }));
  await other.goto('/configs?dataId=app.yaml' + new URL(server.createConsoleLink()).hash);
  await see(editorOf(other).getByText('middle'));
  expect(await asksBeforeLeaving(other)).toBe(false);
  await server.close();
  await retype(editorOf(page), lines(1, 0));
  await retype(editorOf(other), lines(0, 2));
  expect(await asksBeforeLeaving(other)).toBe(true);

  const again = await consoleServer({ dataDir, consolePort: server.consolePort });
  const clashes = () => Promise.all([page, other].map((tab) => tab.getByText('changed in another window').count()));
  await expect.poll(async () => (await clashes()).sort(), { timeout: 30_000 }).toEqual([0, 1]);
  const [second, first] = (await clashes())[0] ? [page, other] : [other, page];
  await see(second.getByText('Draft not saved yet'));
  await review(second, 'configs-clash');
  await button(second, 'Discard the draft').click();
  await see(second.getByText('Draft saved'));
  expect(await editorOf(second).innerText()).toBe(await editorOf(first).innerText());
  await button(second, 'Undo').click();
  await button(second, 'Merge…').click();
  await see(second.getByText('fit together'));
  await confirm(second, 'Use as my draft');
  await see(editorOf(first).getByText('first: 1'));
  await see(editorOf(first).getByText('last: 2'));
  await publishDraft(first);
  expect(again.contentOf('app.yaml')).toBe(lines(1, 2));
});

test('neither a merge nor the Undo of a discard replaces newer text', async () => {
  const { page, api, publish, draft } = await openEditor();
  await retype(editorOf(page), lines(1, 0));
  await button(page, 'Discard the draft').click();
  await retype(editorOf(page), lines(2, 0));
  await see(page.getByText('Draft saved'));
  await button(page, 'Undo').click();
  await seeToast(page, 'was changed since, so nothing was undone');
  expect(draft()).toBe(lines(2, 0));

  await publish('app.yaml', lines(0, 9));
  await button(page, 'Merge…').click();
  await see(page.getByRole('dialog').getByText('first: 2'));
  await api.configs.saveDraft.mutate({ ...key, content: lines(3, 0), baseMd5: md5(lines(0, 0)) });
  await see(page.getByRole('dialog').getByText('first: 3'));
  await confirm(page, 'Use as my draft');
  await eventually(() => expect(draft()).toBe(lines(3, 9)));
});

test('Delete asks about a draft and can keep it, and New config keeps its text', async () => {
  const { page, contentOf, draft } = await openEditor();
  await retype(editorOf(page), lines(1, 0));
  await choose(page, 'More actions', 'Delete');
  await see(page.getByRole('dialog').getByText('DEFAULT_GROUP/app.yaml (has a draft)'));
  await review(page, 'configs-delete');
  await confirm(page, 'Delete, but keep the draft');
  await button(page, 'Restore').click();
  await eventually(() => expect([contentOf('app.yaml'), draft()]).toEqual([lines(0, 0), lines(1, 0)]));

  const dialog = page.getByRole('dialog');
  await button(page, 'New config').click();
  await retype(dialog.getByRole('textbox', { name: 'Content' }), 'typed: once');
  await dialog.getByLabel('Data ID').fill('new.yaml');
  await page.keyboard.press('Escape');
  await seeNo(dialog);
  await page.reload();
  await button(page, 'New config').click();
  await confirm(page, 'Create and publish');
  expect(contentOf('new.yaml')).toBe('typed: once');
});

test('the details dialog keeps what changed meanwhile, and Promote says what it would take back', async () => {
  const { page, api, server, publish, contentOf } = await openEditor({}, '&panel=gray');
  await choose(page, 'More actions', 'Type and description…');
  await page.getByLabel('Tags').fill('mine');
  await api.configs.describe.mutate({ ...key, details: { description: 'theirs', appName: 'shop' } });
  await see(page.getByText('Changed on the server since you opened this'));
  await review(page, 'configs-details');
  await confirm(page, 'Save');
  expect(server.core.configs.get(key)?.details).toMatchObject({ description: 'theirs', appName: 'shop', tags: 'mine' });

  await api.gray.publish.mutate({ ...key, content: lines(1, 0), audience: tagged('a') });
  await publish('app.yaml', lines(0, 9));
  await button(page, 'Review and promote…').click();
  await see(button(page, 'Promote and take it back'));
  await review(page, 'gray-overtaken');
  await confirm(page, 'Merge both in a draft');
  await button(page, 'Merge…').click();
  await confirm(page, 'Use as my draft');
  await publishDraft(page);
  expect(contentOf('app.yaml')).toBe(lines(1, 9));
});

test('a double click acts once, and a new search clears the selection', async () => {
  const { page, api, server, publish, contentOf } = await openEditor({}, '&panel=gray');
  for (const tag of ['a', 'b']) await api.gray.publish.mutate({ ...key, content: tag, audience: tagged(tag) });
  await see(page.getByRole('region', { name: 'tag_b' }));
  const box = (await button(page, 'Stop').first().boundingBox())!;
  await page.mouse.click(box.x + 10, box.y + 10);
  await seeNo(page.getByRole('region', { name: 'tag_a' }));
  expect(await button(page, 'Stop').boundingBox()).toEqual(box);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  for (const dataId of ['old-1', 'new-1', 'new-2']) await publish(dataId, 'x');
  await page.getByRole('searchbox').fill('old');
  await row(page, 'old-1').click({ modifiers: ['ControlOrMeta'] });
  await page.getByRole('searchbox').fill('new');
  await seeNo(row(page, 'old-1'));
  await row(page, 'new-1').click({ modifiers: ['ControlOrMeta'] });
  await choose(page, 'Actions', 'Delete');
  await see(page.getByRole('dialog').getByText('DEFAULT_GROUP/new-1'));
  await confirm(page, 'Delete');
  await eventually(() => expect(['old-1', 'new-1'].map((dataId) => contentOf(dataId))).toEqual(['x', undefined]));
  expect(server.core.configs.get(key)?.grays.map(({ name }) => name)).toEqual(['tag_b']);
});

test('the editor removes a mark that breaks a key, and Clone takes a display name for its namespace', async () => {
  const { page, server, publish, contentOf } = await openConsole('/configs?dataId=app.properties');
  await server.core.namespaces.create({ id: '7f3a', name: 'My staging', description: '' });
  await publish('app.properties', '\uFEFFa=1\r\nb=2\r\n');
  await see(button(page, 'Remove the mark'));
  await review(page, 'configs-mark');
  await button(page, 'Remove the mark').click();
  await publishDraft(page);
  expect(contentOf('app.properties')).toBe('a=1\r\nb=2\r\n');

  await choose(page, 'More actions', 'Clone…');
  await page.getByRole('dialog').getByLabel('Namespace').fill('My staging');
  await see(page.getByText('the namespace with the ID 7f3a'));
  await server.core.configs.publish({ ...keyNamed('app.properties', '7f3a'), content: 'theirs=1' }, author);
  await button(page.getByRole('dialog'), 'Clone').click();
  await see(page.getByText('was changed since you looked'));
  await page.getByRole('radio', { name: 'Overwrite' }).check();
  await confirm(page, 'Clone');
  expect(contentOf('app.properties', '7f3a')).toBe('a=1\r\nb=2\r\n');
  expect(server.core.namespaces.list().map(({ id }) => id)).toEqual(['public', '7f3a']);
});

test("a refused field is explained in the page's language, and is accepted once it is filled", async () => {
  const { page, api } = await openConsole('/switches', { browser: { locale: 'zh-CN' } });
  const field = page.locator('form').getByRole('spinbutton').first();
  const bubbleFor = async (text: string) => {
    await field.fill(text);
    await field.press('Enter');
    return field.evaluate((input: HTMLInputElement) => input.validationMessage);
  };
  expect([await bubbleFor(''), await bubbleFor('-1'), await bubbleFor('1.5')]).toEqual([
    '请填写此项。',
    '不能小于 0。',
    '请输入整数。',
  ]);
  expect(await bubbleFor('7')).toBe('');
  await eventually(async () => expect((await api.faults.list.query()).rateLimits).toMatchObject([{ perSecond: 7 }]));
});
