<script setup lang="ts">
import { FolderSync, Plus } from 'lucide-vue-next';
import { computed } from 'vue';
import { defaultNamespace } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiEmpty, UiLive, UiPage, UiSelect, useQueryParam } from '../kit/index.ts';
import AddLinkDialog from './AddLinkDialog.vue';
import LinkDetail from './LinkDetail.vue';
import { t } from './messages.ts';

const links = useLive(['links', 'configs'], () => api.links.list.query());
const chosen = useQueryParam('link');
const adding = useQueryParam('add');
const shown = computed(() => {
  const all = links.data ?? [];
  const troubled = all.find(({ problem, unpublished }) => problem ?? unpublished.length > 0);
  return all.find(({ id }) => id === chosen.value) ?? troubled ?? all[0];
});
const options = computed(
  () => links.data?.map(({ id, path, namespace }) => ({ value: id, label: `${path} → ${namespace}` })) ?? [],
);

function showNew(id: string): void {
  adding.value = '';
  chosen.value = id;
}
</script>

<template>
  <UiPage :title="t('pageTitle')">
    <template v-if="shown && options.length > 1" #toolbar>
      <UiSelect
        class="choice"
        :model-value="shown.id"
        :options="options"
        :label="t('pageTitle')"
        @update:model-value="chosen = $event"
      />
    </template>
    <template v-if="shown" #actions>
      <UiButton :icon="Plus" @click="adding = defaultNamespace">{{ t('add') }}</UiButton>
    </template>
    <UiLive :of="links">
      <LinkDetail v-if="shown" :key="shown.id" :link="shown" />
      <UiEmpty v-else :icon="FolderSync" :title="t('empty')" :hint="t('emptyHint')">
        <UiButton variant="primary" :icon="Plus" @click="adding = defaultNamespace">{{ t('add') }}</UiButton>
      </UiEmpty>
    </UiLive>
    <AddLinkDialog v-if="adding" :initial-namespace="adding" @close="adding = ''" @linked="showNew" />
  </UiPage>
</template>

<style scoped>
.choice {
  max-width: 480px;
}
</style>
