<script setup lang="ts">
import { Network, Plus, Search } from 'lucide-vue-next';
import { computed, ref, watchEffect } from 'vue';
import { useRouter } from 'vue-router';
import { defaultGroup, defaultNamespace } from '../../server/model/config-key.ts';
import { serviceId, type ServiceKey } from '../../server/model/service.ts';
import { api, useLive, useServer } from '../api/index.ts';
import { UiButton, UiEmpty, UiInput, UiLive, UiPage, UiSplit, useQueryParam } from '../kit/index.ts';
import { serviceLocation } from '../locations/service.ts';
import AddInstanceDialog from './AddInstanceDialog.vue';
import { t } from './messages.ts';
import ServiceList from './ServiceList.vue';
import ServicePane from './ServicePane.vue';

const router = useRouter();
const server = useServer();
const namespace = useQueryParam('namespace', defaultNamespace);
const group = useQueryParam('group', defaultGroup);
const name = useQueryParam('name');
const dialog = useQueryParam('dialog');
const search = ref('');

const list = useLive(['services', 'follow'], (args) => api.services.list.query(args), {
  args: () => ({ search: search.value }),
  keepPrevious: true,
});
const selected = computed<ServiceKey>(() => ({ namespace: namespace.value, group: group.value, name: name.value }));

function select(key: ServiceKey): void {
  namespace.value = key.namespace;
  group.value = key.group;
  name.value = key.name;
}

watchEffect(() => {
  const first = list.data?.services[0];
  if (first && name.value === '' && dialog.value === '') select(first.key);
});
</script>

<template>
  <UiPage :title="t('title')">
    <template #actions>
      <UiButton :icon="Plus" @click="dialog = 'add'">{{ t('addStatic') }}</UiButton>
    </template>
    <UiLive v-slot="{ data }" :of="list">
      <UiEmpty
        v-if="data.total === 0"
        :icon="Network"
        :title="t('none')"
        :hint="t('noneHint', { address: server.address })"
      />
      <UiSplit v-else id="services" :size="260" :min="200">
        <template #start>
          <div class="pane">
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
            <ServiceList
              :services="data.services"
              :total="data.matchCount"
              :selected="serviceId(selected)"
              @select="select"
            />
          </div>
        </template>
        <template #end>
          <ServicePane v-if="name" :key="serviceId(selected)" :service-key="selected" />
          <UiEmpty v-else :icon="Network" :title="t('choose')" />
        </template>
      </UiSplit>
    </UiLive>
    <AddInstanceDialog
      v-if="dialog === 'add'"
      :service-key="selected"
      @close="dialog = ''"
      @added="router.replace(serviceLocation($event))"
    />
  </UiPage>
</template>
