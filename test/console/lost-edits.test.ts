import { expect, test } from 'vitest';
import { nacosHttp } from '../support/http.ts';
import { keyNamed, md5, temporaryFolder } from '../support/server.ts';
import { consoleServer } from './test-server.ts';

const key = keyNamed('app.yaml');
const tagged = (tag: string) => ({ kind: 'tag', tag }) as const;

test('of two saves over one draft exactly one is taken, whether that draft is absent, saved or pending', async () => {
  const { api, server } = await consoleServer();
  let seenMd5 = '';
  for (let round = 0; round < 4; round++) {
    const texts = [`left ${round}`, `right ${round}`];
    const results = await Promise.allSettled(
      texts.map((content) => api.configs.saveDraft.mutate({ ...key, content, baseMd5: '', seenMd5 })),
    );
    const taken = texts.filter((_text, index) => results[index]!.status === 'fulfilled');
    expect(taken).toEqual([server.core.drafts.get(key)?.text()]);
    seenMd5 = md5(taken[0]!);
  }
});

test('a gray publish leaves the type and description of the formal release alone', async () => {
  const { api, server } = await consoleServer();
  await api.configs.publish.mutate({ ...key, content: 'a: 1', details: { description: 'formal' } });
  const form = { dataId: key.dataId, group: key.group, content: '{}', tag: 't', type: 'json', desc: 'gray' };
  await nacosHttp(server)('POST', '/v1/cs/configs', { form });
  expect(server.core.configs.get(key)).toMatchObject({
    details: { type: 'yaml', description: 'formal' },
    grays: [{ md5: md5('{}') }],
  });
});

test('Promote takes back a formal publish only when told to, also after a change of audience', async () => {
  const { api, publish, contentOf } = await consoleServer();
  const review = (name: string) => api.gray.get.query({ ...key, name });
  await publish('app.yaml', 'base');
  await api.gray.publish.mutate({ ...key, content: 'gray', audience: tagged('a') });
  await api.configs.describe.mutate({ ...key, details: { description: 'no new content' } });
  expect((await review('tag_a')).overtaken).toBe(false);

  await publish('app.yaml', 'hotfix');
  await api.gray.retarget.mutate({ ...key, name: 'tag_a', audience: tagged('b') });
  expect(await review('tag_b')).toMatchObject({ overtaken: true, baseMd5: md5('base') });
  await expect(api.gray.promote.mutate({ ...key, name: 'tag_b' })).rejects.toThrow('would take that publish back');
  expect(contentOf('app.yaml')).toBe('hotfix');

  await api.gray.publish.mutate({ ...key, content: 'gray with hotfix', audience: tagged('b') });
  expect(await review('tag_b')).toMatchObject({ overtaken: false, baseMd5: md5('hotfix') });
  await publish('app.yaml', 'second hotfix');
  await api.gray.promote.mutate({ ...key, name: 'tag_b', dropNewer: true });
  expect(contentOf('app.yaml')).toBe('gray with hotfix');
});

test('the doctor removes a byte-order mark only where it breaks a key', async () => {
  const { api, publish, contentOf } = await consoleServer();
  await publish('broken.properties', '\uFEFFa=1\r\n');
  await publish('comment.properties', '\uFEFF# first\na=1');
  await publish('app.yaml', '\uFEFFa: 1');
  const { findings } = await api.doctor.examine.query({ wait: true });
  expect(findings).toMatchObject([{ kind: 'byte-order-mark', key: keyNamed('broken.properties'), fix: 'remove-mark' }]);
  await api.doctor.fix.mutate({ id: findings[0]!.id });
  expect(contentOf('broken.properties')).toBe('a=1\r\n');
  expect((await api.doctor.examine.query({ wait: true })).findings).toEqual([]);
});

test('Restore brings back a deleted draft, also after a restart and its own Undo, until the history is erased', async () => {
  const dataDir = await temporaryFolder();
  const keys = [key, keyNamed('never-published.yaml')];
  const first = await consoleServer({ dataDir });
  await first.publish('app.yaml', 'published');
  for (const each of keys) await first.api.configs.saveDraft.mutate({ ...each, content: each.dataId, baseMd5: '' });
  await first.api.configs.removeAll.mutate({ keys });
  await first.server.close();

  const { api, server, contentOf } = await consoleServer({ dataDir });
  const held = () => keys.map((each) => [contentOf(each.dataId), server.core.drafts.get(each)?.text()]);
  const deleted = () => api.configs.keys.query({ namespace: 'public', view: 'deleted' });
  const whole = [
    ['published', 'app.yaml'],
    [undefined, 'never-published.yaml'],
  ];
  expect(await deleted()).toHaveLength(2);
  const { undo } = await api.history.undelete.mutate({ keys });
  expect(held()).toEqual(whole);
  await api.configs.undo.mutate({ undo });
  expect(held().flat().filter(Boolean)).toEqual([]);
  await api.history.undelete.mutate({ keys });
  expect(held()).toEqual(whole);

  await api.configs.removeAll.mutate({ keys });
  const draft = server.core.configs.get(key)!.deletedDraft!;
  await api.history.erase.mutate({ keys });
  expect([await deleted(), (await api.history.undelete.mutate({ keys })).count]).toEqual([[], 0]);
  await server.close();
  const last = await consoleServer({ dataDir });
  expect(() => last.server.core.configs.text(draft)).toThrow('not in the database');
});
