import { computed } from 'vue';
import { createI18n } from 'vue-i18n';
import type { Language } from '../../server/model/messages/wording.ts';
import { terms, type Term } from './terms.ts';

export type { Language };
export type MessageValues = Record<string, unknown>;
export type Translate<Key extends string> = (key: Key, values?: MessageValues) => string;

type Catalog = Record<string, string>;

export const i18n = createI18n<[Catalog], Language, false>({
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Version 11 still defaults to its legacy API.
  legacy: false,
  locale: 'en',
  messages: structuredClone(terms),
  // Catalogs are flat, so a dot is an ordinary character of a key.
  messageResolver: (catalog, key) => (catalog as Catalog)[key] ?? null,
  // Browser tests fail on console errors.
  missing: (language, key) => console.error(`Missing translation: ${key} (${language})`),
});

export const language = computed(() => i18n.global.locale.value);

/**
 * Registers a feature's messages and returns its `t`, which follows the language wherever Vue tracks it.
 * `{name}` is a value, `one | many` is chosen by the value `count`, and `{'{'}` is a literal brace.
 */
export function defineMessages<Key extends string>(
  scope: string,
  catalogs: { en: Record<Key, string>; 'zh-CN': Record<NoInfer<Key>, string> },
): Translate<Key | Term> {
  for (const [locale, catalog] of Object.entries<Catalog>(catalogs)) {
    // vue-i18n reads @ as a link to another message, but ours name Java annotations and SDK versions.
    const entries = Object.entries(catalog).map(([key, text]) => [
      `${scope}.${key}`,
      text.replace(/(?<!\{')@/g, "{'@'}"),
    ]);
    i18n.global.mergeLocaleMessage(locale, Object.fromEntries(entries) as Catalog);
  }
  return (key, values = {}) => i18n.global.t(key in catalogs.en ? `${scope}.${key}` : key, values);
}
