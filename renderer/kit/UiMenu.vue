<script setup lang="ts">
import { Ellipsis } from 'lucide-vue-next';
import { ref, useId, useTemplateRef, type Component } from 'vue';
import { toastError } from './feedback.ts';
import { stepIndex } from './step-index.ts';
import type { MenuItem } from './types.ts';
import UiButton from './UiButton.vue';
import UiIconButton from './UiIconButton.vue';

/** Opens from an icon button or, with `showLabel`, from an ordinary one. */
defineProps<{ label: string; items: readonly MenuItem[]; icon?: Component; showLabel?: boolean; small?: boolean }>();
const id = useId();
const anchor = useTemplateRef<HTMLElement>('anchor');
const menu = useTemplateRef<HTMLElement>('menu');
const open = ref(false);
const position = ref<Record<string, string>>({});
const buttons = (): HTMLElement[] => [...(menu.value?.querySelectorAll<HTMLElement>('button:enabled') ?? [])];

/** Opens towards the middle of the window, where there is most room. */
function place(event: ToggleEvent): void {
  open.value = event.newState === 'open';
  if (!open.value || !anchor.value) return;
  const { top, bottom, left, right } = anchor.value.getBoundingClientRect();
  position.value = {
    ...(top < innerHeight * 0.6 ? { top: `${bottom + 4}px` } : { bottom: `${innerHeight - top + 4}px` }),
    ...(left < innerWidth / 2 ? { left: `${left}px` } : { right: `${innerWidth - right}px` }),
  };
}

function move(event: KeyboardEvent): void {
  if (event.key === 'Tab') menu.value?.hidePopover();
  const all = buttons();
  const index = stepIndex(event.key, all.indexOf(event.target as HTMLElement), all.length);
  if (index === undefined) return;
  event.preventDefault();
  all[index]?.focus();
}

function choose(item: MenuItem): void {
  menu.value?.hidePopover();
  Promise.resolve().then(item.run).catch(toastError);
}
</script>

<template>
  <span ref="anchor" class="ui-menu" @click.stop>
    <UiButton v-if="showLabel" :icon="icon" :small="small" :popovertarget="id" aria-haspopup="menu">{{
      label
    }}</UiButton>
    <UiIconButton
      v-else
      :icon="icon ?? Ellipsis"
      :label="label"
      :small="small"
      :popovertarget="id"
      aria-haspopup="menu"
    />
    <div
      :id="id"
      ref="menu"
      popover
      role="menu"
      class="floating"
      :aria-label="label"
      :style="position"
      @beforetoggle="place"
      @toggle="buttons()[0]?.focus()"
      @keydown="move"
    >
      <button
        v-for="item in open ? items : []"
        :key="item.label"
        type="button"
        role="menuitem"
        class="row"
        :class="{ danger: item.danger }"
        :disabled="item.disabled"
        @click="choose(item)"
      >
        <component :is="item.icon" v-if="item.icon" :size="14" aria-hidden="true" />
        {{ item.label }}
      </button>
    </div>
  </span>
</template>

<style scoped>
.ui-menu {
  display: inline-flex;
  flex: none;
}
[popover] {
  inset: auto;
  min-width: 180px;
  margin: 0;
  padding: 4px;
}
[role='menuitem'] {
  width: 100%;
  height: var(--control-height);
  padding: 0 12px 0 8px;
  border-radius: var(--radius);
  white-space: nowrap;
}
[role='menuitem']:is(:hover:enabled, :focus-visible) {
  background: var(--bg-hover);
}
[role='menuitem']:disabled {
  opacity: 0.5;
}
.danger {
  color: var(--danger);
}
</style>
