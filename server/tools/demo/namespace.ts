/** A demo's namespace is made and recorded in one write, so only what a demo made is ever cleared away. */
import { randomBytes } from 'node:crypto';
import type { Core } from '../../core/index.ts';
import { defaultGroup, type ConfigKey } from '../../model/config-key.ts';
import { consoleAuthor, exists } from '../../model/config.ts';
import { demoCollection, demoDataId, type DemoLanguage } from './model.ts';
import { openingText } from './shop.ts';

const descriptions: Record<DemoLanguage, string> = {
  en: 'Made by the demo. Reset removes it.',
  'zh-CN': '由演示创建，重置时会删除。',
};

const keyIn = (namespace: string): ConfigKey => ({ namespace, group: defaultGroup, dataId: demoDataId });

export async function createDemoConfig(core: Core, language: DemoLanguage): Promise<ConfigKey> {
  const key = keyIn(`demo-${randomBytes(3).toString('hex')}`);
  if (core.namespaces.get(key.namespace) || core.configs.get(key)) return createDemoConfig(core, language);
  await core.configs.edit(consoleAuthor, (editor) => {
    core.namespaces.ensure(editor.transaction, key.namespace, key.namespace, descriptions[language]);
    core.collection<true>(demoCollection).write(editor.transaction, key.namespace, true);
    editor.publish({ ...key, content: openingText(language) });
  });
  return key;
}

/** Also those that a killed server left. A config that someone else put into one stays, with its namespace. */
export async function clearDemos(core: Core): Promise<void> {
  const records = core.collection<true>(demoCollection);
  for (const namespace of [...records.all().keys()]) {
    const key = keyIn(namespace);
    await core.configs.edit(consoleAuthor, (editor) => {
      const { transaction } = editor;
      editor.remove(key);
      editor.discardDraft(key);
      editor.forgetHistory(key);
      const inUse = transaction.configs().some((config) => config.namespace === namespace && exists(config));
      if (!inUse && core.namespaces.get(namespace)) core.namespaces.removeWithin(transaction, namespace);
      core.access.accounts.dropNamespace(transaction, namespace);
      records.write(transaction, namespace, undefined);
    });
    core.pushes.forget((push) => push.key.namespace === namespace && push.key.dataId === key.dataId);
  }
}
