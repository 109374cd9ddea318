<script setup lang="ts">
import { computedAsync, onKeyStroke } from '@vueuse/core';
import { ChevronRight, Search } from 'lucide-vue-next';
import { computed, ref, useId, useTemplateRef, watch, watchPostEffect } from 'vue';
import { useRouter } from 'vue-router';
import type { Command } from '../feature.ts';
import { toastError, UiKbd } from '../kit/index.ts';
import { useModal } from '../kit/modal.ts';
import { stepIndex } from '../kit/step-index.ts';
import { features, pages } from './features.ts';
import { t } from './messages.ts';

const open = defineModel<boolean>('open', { required: true });
const dialog = useTemplateRef<HTMLDialogElement>('dialog');
useModal(dialog, open);
const router = useRouter();
const id = useId();
const text = ref('');
const active = ref(0);
/** Enter came before the search had answered. */
const runWhenFound = ref(false);

const commands = computed((): Command[] => {
  if (!open.value) return [];
  const words = text.value.toLowerCase().split(/\s+/);
  return [
    ...pages.map(({ title, icon, path }) => ({
      title: title(),
      detail: t('goTo'),
      icon,
      run: () => router.push(path),
    })),
    ...features.flatMap((feature) => feature.commands?.(router) ?? []),
  ].filter(({ title, detail = '' }) => words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)));
});
const found = computedAsync(async () => {
  const needle = text.value.trim();
  // One feature's failed search, as when the server is stopped, leaves the rest of the palette working.
  const searches = await Promise.allSettled(
    needle ? features.flatMap((feature) => feature.search?.(needle, router) ?? []) : [],
  );
  return { needle, commands: searches.flatMap((search) => (search.status === 'fulfilled' ? search.value : [])) };
});
const searched = computed(() => found.value?.needle === text.value.trim());
const results = computed(() => [...commands.value, ...(searched.value ? (found.value?.commands ?? []) : [])]);

watch(open, () => (text.value = ''));
watch(
  [open, text],
  () => {
    active.value = 0;
    runWhenFound.value = false;
  },
  { flush: 'sync' },
);
watch(searched, (done) => done && runWhenFound.value && run(results.value[0]));
watchPostEffect(() => document.getElementById(`${id}-${active.value}`)?.scrollIntoView({ block: 'nearest' }));
onKeyStroke(
  (event) => (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === 'k',
  (event) => {
    event.preventDefault();
    open.value = !open.value;
  },
);

function run(command: Command | undefined): void {
  if (!command) return;
  open.value = false;
  Promise.resolve().then(command.run).catch(toastError);
}

function onKeydown(event: KeyboardEvent): void {
  // Enter and the arrows belong to the input method while it is composing.
  if (event.isComposing || !['Enter', 'ArrowUp', 'ArrowDown'].includes(event.key)) return;
  event.preventDefault();
  if (event.key !== 'Enter') active.value = stepIndex(event.key, active.value, results.value.length) ?? 0;
  else if (results.value.length > 0) run(results.value[active.value]);
  else runWhenFound.value = true;
}
</script>

<template>
  <dialog ref="dialog" class="floating" :aria-label="t('palette')" @click.self="open = false">
    <template v-if="open">
      <div class="toolbar muted">
        <Search :size="16" aria-hidden="true" />
        <input
          v-model="text"
          class="grow"
          role="combobox"
          spellcheck="false"
          :aria-label="t('palette')"
          :aria-expanded="results.length > 0"
          :aria-controls="id"
          :aria-activedescendant="results.length > 0 ? `${id}-${active}` : undefined"
          :placeholder="t('paletteHint')"
          @keydown="onKeydown"
        />
        <UiKbd keys="Esc" />
      </div>
      <ul v-show="results.length > 0" :id="id" role="listbox" class="scroll" :aria-label="t('palette')">
        <li
          v-for="(command, index) in results"
          :id="`${id}-${index}`"
          :key="index"
          role="option"
          class="row"
          :aria-selected="index === active"
          @pointermove="active = index"
          @click="run(command)"
        >
          <component :is="command.icon ?? ChevronRight" :size="15" class="muted" aria-hidden="true" />
          <span class="grow truncate">{{ command.title }}</span>
          <span class="muted small truncate">{{ command.detail }}</span>
        </li>
      </ul>
      <p v-if="results.length === 0 && searched" class="muted" role="status">{{ t('noMatch') }}</p>
    </template>
  </dialog>
</template>

<style scoped>
dialog {
  width: 580px;
  margin-top: 14vh;
  padding: 0;
}
.toolbar {
  gap: 10px;
  padding: 0 14px;
}
input {
  height: 46px;
  padding: 0;
  border: 0;
  outline: 0;
  background: none;
  color: var(--text);
  font-size: 14px;
}
ul {
  max-height: 372px;
  padding: 6px;
}
li {
  gap: 10px;
  height: 34px;
  padding: 0 9px;
  border-radius: var(--radius);
  cursor: pointer;
}
li[aria-selected='true'] {
  background: var(--bg-selected);
}
p {
  padding: 24px;
  text-align: center;
}
</style>
