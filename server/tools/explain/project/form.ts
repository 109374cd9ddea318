import { noBuild } from './build.ts';
import type { Project } from './project.ts';

/** An app whose sources are not at hand. */
export interface AppForm {
  readonly application: string;
  readonly namespace: string;
  readonly group: string;
  readonly fileExtension: string;
  /** Shared configs in bootstrap mode, imports in import mode. */
  readonly dataIds: readonly string[];
}

/** A project with the one file that such an app would have. */
export function formProject(form: AppForm, mode: 'bootstrap' | 'import'): Project {
  const { application, namespace, group, fileExtension, dataIds } = form;
  const given = Object.entries({ namespace, group, 'file-extension': fileExtension }).filter(([, value]) => value);
  const imports = dataIds.length > 0 ? dataIds : [`${application}.${fileExtension || 'properties'}`];
  const settings = {
    'spring.application.name': application,
    ...Object.fromEntries(given.map(([name, value]) => [`spring.cloud.nacos.config.${name}`, value])),
    ...(mode === 'import' && { 'spring.config.import': imports.map((dataId) => `nacos:${dataId}`) }),
    ...(mode === 'bootstrap' && dataIds.length > 0 && { 'spring.cloud.nacos.config.shared-configs': dataIds }),
  };
  const file = mode === 'import' ? 'application.yml' : 'bootstrap.yml';
  // JSON is YAML, and quotes whatever the user typed.
  const bytes = Buffer.from(JSON.stringify(settings));
  return {
    build: { ...noBuild, configStarter: 'cloud', bootstrapStarter: mode === 'bootstrap', showsSpring: true },
    unread: [],
    annotations: [],
    injected: new Map(),
    resource: (name) => Promise.resolve(name === file ? { bytes } : undefined),
  };
}
