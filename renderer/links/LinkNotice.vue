<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive, type Outputs } from '../api/index.ts';
import { UiButton, UiNotice } from '../kit/index.ts';
import CompareDialog from './CompareDialog.vue';
import { t } from './messages.ts';
import { differs, meaningOf, tones } from './states.ts';

const props = defineProps<{ configKey: ConfigKey }>();
const files = useLive(['links', 'configs'], (key) => api.links.ofConfig.query(key), { args: () => props.configKey });
const notable = computed(() => files.data?.filter(({ state, problem }) => state !== 'synced' && !problem) ?? []);
const comparing = shallowRef<Outputs['links']['ofConfig'][number]>();
</script>

<template>
  <UiNotice v-for="file in notable" :key="file.id" banner :tone="tones[file.state]">
    {{ meaningOf(file) }}
    <RouterLink class="mono" :to="{ path: '/links', query: { link: file.id } }" :title="file.folder">{{
      file.path
    }}</RouterLink>
    <template v-if="differs(file)" #actions>
      <UiButton small @click="comparing = file">{{
        file.state === 'edited' || file.state === 'missing' ? `${t('writeBack')}…` : t('compare')
      }}</UiButton>
    </template>
  </UiNotice>
  <CompareDialog
    v-if="comparing"
    :link-id="comparing.id"
    :config-key="configKey"
    :path="comparing.path"
    @close="comparing = undefined"
  />
</template>
