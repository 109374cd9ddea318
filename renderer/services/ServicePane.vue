<script setup lang="ts">
import { Network, Search, ShieldCheck, Trash2 } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import type { ServiceKey } from '../../server/model/service.ts';
import { api, useLive } from '../api/index.ts';
import {
  UiBadge,
  UiButton,
  UiEmpty,
  UiInput,
  UiLive,
  UiMenu,
  UiNotice,
  UiTabs,
  useAction,
  useQueryParam,
  type MenuItem,
} from '../kit/index.ts';
import InstanceTable from './InstanceTable.vue';
import { t } from './messages.ts';
import NumberDialog from './NumberDialog.vue';
import SubscriberTable from './SubscriberTable.vue';
import TeamChoice from './TeamChoice.vue';
import TeamInstances from './TeamInstances.vue';

const searchFromCount = 10;

const props = defineProps<{ serviceKey: ServiceKey }>();
const chosenTab = useQueryParam<'instances' | 'team' | 'subscribers' | ''>('tab');
const search = ref('');
const editingProtection = ref(false);
const service = useLive(['services', 'switches', 'follow'], (args) => api.services.get.query(args), {
  args: () => ({ key: props.serviceKey, search: search.value }),
  keepPrevious: true,
});

const tab = computed({
  get() {
    const { team, instanceCount = 0 } = service.data ?? {};
    if (chosenTab.value === 'team' && !team) return 'instances';
    return chosenTab.value || (team?.count && instanceCount === 0 ? 'team' : 'instances');
  },
  set: (value) => (chosenTab.value = value),
});
const tabs = computed(() => [
  {
    value: 'instances' as const,
    label: t(service.data?.team ? 'team.mine' : 'instances'),
    count: service.data?.instanceCount,
  },
  ...(service.data?.team ? [{ value: 'team' as const, label: t('team.tab'), count: service.data.team.count }] : []),
  { value: 'subscribers' as const, label: t('subscribers'), count: service.data?.subscriberCount },
]);
const remove = useAction(() => api.services.remove.mutate(props.serviceKey));
const actions = computed<MenuItem[]>(() => [
  { label: t('protection'), icon: ShieldCheck, run: () => (editingProtection.value = true) },
  {
    label: t('removeService'),
    icon: Trash2,
    danger: true,
    disabled: !service.data?.exists || service.data.instanceCount > 0,
    run: remove.run,
  },
]);
const protect = (protectThreshold: number): Promise<void> =>
  api.services.protect.mutate({ key: props.serviceKey, protectThreshold });
</script>

<template>
  <UiLive v-slot="{ data }" :of="service">
    <UiEmpty v-if="!data" :icon="Network" :title="t('gone', { name: serviceKey.name })" :hint="t('goneHint')" />
    <div v-else class="pane">
      <div class="toolbar">
        <h2 class="truncate">{{ data.key.name }}</h2>
        <span class="grow truncate muted small">{{ t('place', { ...data.key }) }}</span>
        <UiBadge v-if="data.protectThreshold > 0" :icon="ShieldCheck">
          {{ t('protectionBadge', { threshold: data.protectThreshold }) }}
        </UiBadge>
        <UiMenu :label="t('actions')" :items="actions" />
      </div>
      <UiNotice v-if="data.protecting" banner tone="warn">{{ t('protecting') }}</UiNotice>
      <UiNotice v-if="data.pushesStopped" banner tone="warn">
        {{ t('pushesStopped') }}
        <template #actions>
          <UiButton small to="/switches">{{ t('switches') }}</UiButton>
        </template>
      </UiNotice>
      <TeamChoice v-if="data.team" :service="data" :team="data.team" />
      <UiTabs v-model="tab" :tabs="tabs" :label="data.key.name">
        <template
          v-if="tab !== 'subscribers' && (search || data.instanceCount + (data.team?.count ?? 0) >= searchFromCount)"
          #actions
        >
          <UiInput
            v-model="search"
            type="search"
            :icon="Search"
            :label="t('filterInstances')"
            :placeholder="t('filterInstances')"
          />
        </template>
        <SubscriberTable v-if="tab === 'subscribers'" :service="data" />
        <TeamInstances v-else-if="tab === 'team'" :service="data" />
        <InstanceTable v-else :service="data" />
      </UiTabs>
      <NumberDialog
        v-if="editingProtection"
        :title="data.key.name"
        :label="t('protection')"
        :hint="t('protectionHint')"
        :initial="data.protectThreshold"
        :max="1"
        :save="protect"
        @close="editingProtection = false"
      />
    </div>
  </UiLive>
</template>
