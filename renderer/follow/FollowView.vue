<script setup lang="ts">
import { FileCode, Radio, Search } from 'lucide-vue-next';
import { computed, ref, watchEffect } from 'vue';
import { defaultGroup, defaultNamespace, keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiBadge, UiButton, UiCutOff, UiEmpty, UiInput, UiList, UiLive, UiSplit, useQueryParam } from '../kit/index.ts';
import { remoteLocation } from '../locations/remote.ts';
import FollowBar from './FollowBar.vue';
import FollowedConfig from './FollowedConfig.vue';
import { originTones, useFollowing } from './following.ts';
import { t } from './messages.ts';

const status = useFollowing();
const namespace = useQueryParam('teamNamespace', defaultNamespace);
const group = useQueryParam('teamGroup', defaultGroup);
const dataId = useQueryParam('teamDataId');
const selected = computed(() => ({ namespace: namespace.value, group: group.value, dataId: dataId.value }));
const search = ref('');
const list = useLive(['follow', 'configs'], (args) => api.follow.configs.query(args), {
  args: () => ({ search: search.value }),
  keepPrevious: true,
});

function select(key: ConfigKey): void {
  [namespace.value, group.value, dataId.value] = [key.namespace, key.group, key.dataId];
}

watchEffect(() => {
  const first = list.data?.configs[0];
  if (first && dataId.value === '') select(first.key);
});
</script>

<template>
  <UiLive v-slot="{ data: following }" :of="status">
    <UiEmpty v-if="!following" :icon="Radio" :title="t('off')" :hint="t('intro')">
      <UiButton variant="primary" :to="remoteLocation({})">{{ t('chooseRemote') }}</UiButton>
    </UiEmpty>
    <div v-else class="pane">
      <FollowBar :status="following" />
      <UiSplit id="follow.list" :size="256" :min="200">
        <template #start>
          <div class="toolbar">
            <UiInput
              v-model="search"
              class="grow"
              type="search"
              :icon="Search"
              :label="t('filter')"
              :placeholder="t('filter')"
            />
          </div>
          <UiLive v-slot="{ data }" :of="list">
            <UiEmpty v-if="data.total === 0" :title="t(search ? 'noMatch' : 'noneAsked')" />
            <UiList
              v-else
              v-slot="{ row }"
              :rows="data.configs"
              :row-key="({ key }) => keyId(key)"
              :row-height="44"
              :label="t('teamConfigs')"
              :selected="keyId(selected)"
              @select="select($event.key)"
            >
              <div class="names grow">
                <div class="truncate" :title="row.key.dataId">{{ row.key.dataId }}</div>
                <div class="truncate muted small">{{ row.key.namespace }} · {{ row.key.group }}</div>
              </div>
              <UiBadge v-if="row.teamChanged && row.origin === 'override'" tone="warn">{{ t('teamChanged') }}</UiBadge>
              <UiBadge v-else-if="row.origin !== 'team'" :tone="originTones[row.origin]">{{
                t(`origin.${row.origin}`)
              }}</UiBadge>
            </UiList>
            <UiCutOff :shown="data.configs.length" :total="data.total" filterable />
          </UiLive>
        </template>
        <template #end>
          <FollowedConfig v-if="dataId" :key="keyId(selected)" :config-key="selected" :remote="following.remote" />
          <UiEmpty v-else :icon="FileCode" :title="t('noneAsked')" :hint="t('noneAskedHint')" />
        </template>
      </UiSplit>
    </div>
  </UiLive>
</template>

<style scoped>
.names {
  line-height: 1.3;
}
</style>
