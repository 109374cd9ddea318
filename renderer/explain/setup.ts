import { useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed } from 'vue';
import type { Inputs } from '../api/index.ts';

export type AppRequest = Inputs['explain']['refresh']['app'];

/** As typed: lists are text. */
export interface Setup {
  from: 'folder' | 'form';
  folder: string;
  /** The repository in whose table the folder was chosen, or blank. */
  root: string;
  appUrl: string;
  application: string;
  namespace: string;
  group: string;
  fileExtension: string;
  dataIds: string;
  profiles: string;
  buildProfiles: string;
  overrides: string;
  /** These two are blank to follow the build file. */
  version: string;
  mode: '' | 'bootstrap' | 'import';
}

export const blankSetup = (): Setup => ({
  from: 'folder',
  folder: '',
  root: '',
  appUrl: '',
  application: '',
  namespace: '',
  group: '',
  fileExtension: 'yaml',
  dataIds: '',
  profiles: '',
  buildProfiles: '',
  overrides: '',
  version: '',
  mode: '',
});

const words = (text: string): string[] => text.split(/[\s,，]+/).filter(Boolean);

/** Undefined until the setup names an app. */
export function requestOf(setup: Setup): AppRequest | undefined {
  const { from, folder, application, namespace, group, fileExtension } = setup;
  if ((from === 'folder' ? folder : application).trim() === '') return undefined;
  return {
    project:
      from === 'folder' ? folder : { application, namespace, group, fileExtension, dataIds: words(setup.dataIds) },
    profiles: words(setup.profiles),
    buildProfiles: words(setup.buildProfiles),
    overrides: setup.overrides.split(/\s*\n\s*/).filter((line) => line.trim() !== ''),
    version: setup.version || undefined,
    mode: setup.mode || undefined,
  };
}

/** The app being explained, which the panel beside a config shares. Each browser keeps its own. */
export const useExplainedApp = defineStore('explained-app', () => {
  const setup = useLocalStorage<Setup>('confdesk.explained-app', blankSetup(), { mergeDefaults: true });
  const request = computed(() => requestOf(setup.value));
  const name = computed(() => {
    const { from, folder, application } = setup.value;
    return from === 'form' ? application : (folder.split(/[\\/]/).findLast(Boolean) ?? folder);
  });
  /** Profiles that came with a row of the table are that row's, and do not narrow the table. */
  const repository = computed(() => {
    const { from, folder, root } = setup.value;
    if (!request.value || from !== 'folder') return undefined;
    return root
      ? { ...request.value, project: root, profiles: [], buildProfiles: [] }
      : { ...request.value, project: folder };
  });
  return { setup, request, name, repository };
});
