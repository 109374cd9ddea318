import { StreamLanguage } from '@codemirror/language';
import type { Extension } from '@codemirror/state';

const languages: Record<string, () => Promise<Extension>> = {
  yaml: async () => (await import('@codemirror/lang-yaml')).yaml(),
  json: async () => (await import('@codemirror/lang-json')).json(),
  xml: async () => (await import('@codemirror/lang-xml')).xml(),
  html: async () => (await import('@codemirror/lang-html')).html(),
  properties: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/properties')).properties),
  toml: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/toml')).toml),
  java: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/clike')).java),
  go: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/go')).go),
  python: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/python')).python),
  javascript: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/javascript')).javascript),
  shell: async () => StreamLanguage.define((await import('@codemirror/legacy-modes/mode/shell')).shell),
};

/** Any other name is plain text. */
export async function loadLanguage(name: string): Promise<Extension> {
  return (Object.hasOwn(languages, name) ? await languages[name]?.() : undefined) ?? [];
}
