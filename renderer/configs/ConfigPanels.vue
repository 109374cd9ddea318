<script setup lang="ts">
import { computed } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { contributionsTo } from '../frame/features.ts';
import { UiTabs, useQueryParam } from '../kit/index.ts';
import { t } from './messages.ts';

defineProps<{ configKey: ConfigKey }>();
const panels = contributionsTo('configPanels');
const chosen = useQueryParam('panel');
const panel = computed(() => panels.find(({ id }) => id === chosen.value) ?? panels[0]);
</script>

<template>
  <UiTabs
    v-if="panel"
    class="panels"
    :model-value="panel.id"
    :label="t('panels')"
    :tabs="panels.map(({ id, title }) => ({ value: id, label: title() }))"
    @update:model-value="chosen = $event"
  >
    <component :is="panel.view" :key="keyId(configKey)" :config-key="configKey" />
  </UiTabs>
</template>

<style scoped>
.panels {
  --tab-height: var(--bar-height);
}
</style>
