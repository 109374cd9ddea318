import { computed, defineAsyncComponent, type Component, type ComputedRef } from 'vue';
import { useRoute } from 'vue-router';
import type { Feature, LazyView, Slots, UrlView, View } from '../feature.ts';

const byOrder = (a: { order: number }, b: { order: number }): number => a.order - b.order;

export const features = Object.values(import.meta.glob<Feature>('../*/feature.ts', { eager: true, import: 'default' }));

export const pages = features.flatMap(({ page }) => page ?? []).sort(byOrder);

const isLazy = (view: View | undefined): view is LazyView => typeof view === 'function';
const drawable = (view: View): Component => (isLazy(view) ? defineAsyncComponent(view) : view);

/** What all features put in a slot, in order. Draw each one's `view`. */
export function contributionsTo<Name extends keyof Slots>(slot: Name): (Slots[Name][number] & { view: Component })[] {
  return features
    .flatMap((feature: Partial<Slots>): Slots[Name][number][] => feature[slot] ?? [])
    .sort(byOrder)
    .map((contribution) => ({ ...contribution, view: drawable(contribution.component) }));
}

type UrlSlot = { [Name in keyof Slots]: Slots[Name] extends UrlView[] ? Name : never }[keyof Slots];

/** The first view in a slot that the current URL asks for, if any. */
export function useUrlView(slot: UrlSlot): ComputedRef<Component | undefined> {
  const route = useRoute();
  const contributions = contributionsTo(slot);
  return computed(() => contributions.find(({ shownFor }) => shownFor(route.query))?.view);
}

/** Fetches every view ahead of need, so that pages open at once, and also after the server has stopped. */
export async function preloadViews(): Promise<void> {
  const parts = features.flatMap((feature) => Object.values(feature).flat() as { component?: View }[]);
  const loaders = [
    ...parts.map(({ component }) => component).filter(isLazy),
    () => import('../kit/UiCodeEditor.vue'),
    () => import('../kit/UiDiff.vue'),
  ];
  // One at a time keeps the page answering. A view that fails here reports it when it is opened.
  for (const load of loaders) await load().catch(() => undefined);
}

/** A failure only leaves the work for the page's first opening, which reports its own. */
export function warmUpFeatures(): void {
  void Promise.allSettled(features.flatMap(({ warmUp }) => warmUp?.() ?? []));
}
