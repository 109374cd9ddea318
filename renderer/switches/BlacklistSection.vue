<script setup lang="ts">
import { Ban, X } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { serviceId, type ServiceKey } from '../../server/model/service.ts';
import { api, type Outputs } from '../api/index.ts';
import {
  toast,
  UiBadge,
  UiButton,
  UiField,
  UiIconButton,
  UiInput,
  UiSection,
  UiSelect,
  useAction,
} from '../kit/index.ts';
import { t } from './messages.ts';

type Blacklist = Outputs['switches']['get']['blacklist'];
type List = keyof Blacklist;

const props = defineProps<{ blacklist: Blacklist; services: readonly ServiceKey[] }>();
const lists: readonly List[] = ['publishers', 'subscribers'];
const entries = computed(() => lists.flatMap((list) => props.blacklist[list].map((ip) => ({ list, ip }))));
const effects = computed(() => lists.map((value) => ({ value, label: t(`list.${value}`) })));

const typed = ref('');
const chosen = ref<List>('publishers');
const add = useAction(
  async () => {
    await api.switches.setBlacklisted.mutate({ list: chosen.value, ip: typed.value, listed: true });
    typed.value = '';
  },
  { inline: true },
);
const unlist = useAction(async (entry: { list: List; ip: string }) => {
  await api.switches.setBlacklisted.mutate({ ...entry, listed: false });
  toast(t('unlisted', entry), { undo: () => api.switches.setBlacklisted.mutate({ ...entry, listed: true }) });
});
const unlistService = useAction(async (key: ServiceKey) => {
  const set = (listed: boolean): Promise<void> => api.switches.setServiceBlacklisted.mutate({ key, listed });
  await set(false);
  toast(t('unlisted', { ip: key.name }), { undo: () => set(true) });
});
</script>

<template>
  <UiSection :title="t('blacklist')" :hint="t('blacklistHint')">
    <div v-for="entry in entries" :key="entry.list + entry.ip" class="row">
      <code class="grow truncate">{{ entry.ip }}</code>
      <UiBadge tone="warn" :icon="Ban">{{ t(`list.${entry.list}`) }}</UiBadge>
      <UiIconButton small :icon="X" :label="t('unlist', entry)" @click="unlist.run(entry)" />
    </div>
    <div v-for="key in services" :key="serviceId(key)" class="row">
      <code class="grow truncate"
        >{{ key.name }} <span class="muted">{{ key.namespace }} / {{ key.group }}</span></code
      >
      <UiBadge tone="warn" :icon="Ban">{{ t('list.publishers') }}</UiBadge>
      <UiIconButton small :icon="X" :label="t('unlist', { ip: key.name })" @click="unlistService.run(key)" />
    </div>
    <form class="row" @submit.prevent="add.run()">
      <UiField class="grow" :label="t('ip')" :error="add.error" inline>
        <UiInput v-model="typed" mono placeholder="10.0.0.5" required />
      </UiField>
      <UiSelect v-model="chosen" :options="effects" :label="t('effect')" />
      <UiButton type="submit" :busy="add.busy">{{ t('add') }}</UiButton>
    </form>
  </UiSection>
</template>
