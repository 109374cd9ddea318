import { defineAsyncComponent, type Component } from 'vue';
import type { Feature, Slots } from '../feature.ts';

const byOrder = (a: { order: number }, b: { order: number }): number => a.order - b.order;

export const features = Object.values(import.meta.glob<Feature>('../*/feature.ts', { eager: true, import: 'default' }));

export const pages = features.flatMap(({ page }) => page ?? []).sort(byOrder);

/** What all features put in a slot, in order. Draw each one's `view`. */
export function contributionsTo<Name extends keyof Slots>(slot: Name): (Slots[Name][number] & { view: Component })[] {
  return features
    .flatMap((feature: Partial<Slots>): Slots[Name][number][] => feature[slot] ?? [])
    .sort(byOrder)
    .map((contribution) => ({ ...contribution, view: defineAsyncComponent(contribution.component) }));
}
