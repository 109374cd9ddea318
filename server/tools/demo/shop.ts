import { isMap, parseDocument } from 'yaml';
import { flattenConfig } from '../../formats/parse.ts';
import type { DemoLanguage, Shop } from './model.ts';

/** Upper bounds: what fits on a card, and how long a text may be to count as a shop's config. */
const limits = { items: 4, banner: 80, name: 40, characters: 20_000 };

export const wording = {
  en: {
    items: ['Espresso', 'Croissant', 'Brownie'],
    opening: 'Fresh coffee, all day',
    discount: 'Happy hour is on!',
    gray: 'Try our new look',
    mistake: 'Ten percent off!',
    pinned: 'Set by a local file',
    weekend: 'Weekend special',
  },
  'zh-CN': {
    items: ['浓缩咖啡', '可颂', '布朗尼'],
    opening: '现磨咖啡，全天供应',
    discount: '欢乐时光开始啦！',
    gray: '新装亮相',
    mistake: '全场九折！',
    pinned: '来自本地文件',
    weekend: '周末特惠',
  },
} as const;

export function openingText(language: DemoLanguage): string {
  const { opening, items } = wording[language];
  return `banner: ${opening}
color: teal
discount: 0
prices:
  ${items[0]}: 3
  ${items[1]}: 4
  ${items[2]}: 6
payment:
  api-key: not-a-real-key
`;
}

export type ShopEdit = Partial<Pick<Shop, 'banner' | 'color' | 'discount'>>;

/** Keeps the presenter's own edits, unless the text no longer describes a shop. */
export function editShop(text: string, edit: ShopEdit, language: DemoLanguage): string {
  const current = parseDocument(text);
  const document =
    shopOf(text) && isMap(current.contents) && current.errors.length === 0
      ? current
      : parseDocument(openingText(language));
  for (const [key, value] of Object.entries(edit)) document.set(key, value);
  return document.toString();
}

export function shopOf(text: string | null | undefined): Shop | undefined {
  const values = text && text.length <= limits.characters ? flattenConfig(text, 'yaml') : undefined;
  if (!values) return undefined;
  const items = [...values]
    .filter(([key, { value }]) => key.startsWith('prices.') && value !== '' && Number.isFinite(Number(value)))
    .slice(0, limits.items)
    .map(([key, { value }]) => ({ name: key.slice('prices.'.length).slice(0, limits.name), price: Number(value) }));
  const banner = values.get('banner')?.value.slice(0, limits.banner);
  if (banner === undefined && items.length === 0) return undefined;
  const color = values.get('color')?.value ?? '';
  return {
    banner: banner ?? '',
    color: /^(#[\da-f]{3,8}|[a-z]{3,24})$/i.test(color) ? color : undefined,
    discount: Math.min(100, Math.max(0, parseFloat(values.get('discount')?.value ?? '') || 0)),
    items,
  };
}
