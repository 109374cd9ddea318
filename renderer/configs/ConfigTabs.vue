<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { useTemplateRef, watchPostEffect } from 'vue';
import { RouterLink } from 'vue-router';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { pathOf } from '../../server/model/config-path.ts';
import { UiIconButton, useQueryParam } from '../kit/index.ts';
import { configLocation } from '../locations/config.ts';
import { t } from './messages.ts';
import { useTabs } from './tabs.ts';

const { selected } = defineProps<{ selected?: ConfigKey }>();
const emit = defineEmits<{ close: [key: ConfigKey] }>();
const tabs = useTabs();
const panel = useQueryParam('panel');
const strip = useTemplateRef<HTMLElement>('strip');
const isSelected = (key: ConfigKey): boolean => selected !== undefined && keyId(key) === keyId(selected);

/** What tells a tab from another of the same name. */
function qualifier(key: ConfigKey): string | undefined {
  const twins = tabs.tabs.filter((tab) => pathOf(tab.key).name === pathOf(key).name);
  const field = (['namespace', 'group', 'dataId'] as const).find((name) =>
    twins.some((tab) => tab.key[name] !== key[name]),
  );
  return field && key[field];
}

watchPostEffect(() => {
  if (selected) strip.value?.querySelector('.current')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
});
</script>

<template>
  <div class="toolbar">
    <ul ref="strip" class="row grow" :aria-label="t('openConfigs')">
      <li
        v-for="{ key, kept } in tabs.tabs"
        :key="keyId(key)"
        class="row"
        :class="{ current: isSelected(key), passing: !kept }"
        @dblclick="tabs.open(key, true)"
        @auxclick.middle.prevent="emit('close', key)"
      >
        <RouterLink
          class="truncate"
          :to="configLocation(key, panel || undefined)"
          :title="`${key.namespace} / ${key.group} / ${key.dataId}`"
          :aria-current="isSelected(key)"
          >{{ pathOf(key).name }} <span class="muted small">{{ qualifier(key) }}</span></RouterLink
        >
        <UiIconButton small :icon="X" :label="t('closeTab', { dataId: key.dataId })" @click="emit('close', key)" />
      </li>
    </ul>
    <slot />
  </div>
</template>

<style scoped>
.toolbar {
  padding: 0 8px;
  background: var(--bg-subtle);
}
ul {
  gap: 4px;
  overflow-x: auto;
  scrollbar-width: none;
}
li {
  flex: none;
  gap: 0;
  max-width: 220px;
  padding-right: 2px;
  border: 1px solid transparent;
  border-radius: var(--radius);
  color: var(--text-muted);
}
li:hover {
  background: var(--bg-hover);
}
li.current {
  border-color: var(--border-strong);
  background: var(--bg-raised);
  color: var(--text);
}
a {
  padding: 0 3px 0 10px;
  border-radius: var(--radius);
  color: inherit;
  line-height: 28px;
  text-decoration: none;
}
.passing a {
  font-style: italic;
}
</style>
