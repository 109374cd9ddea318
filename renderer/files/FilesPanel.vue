<script setup lang="ts">
import { FilePen, HardDrive } from 'lucide-vue-next';
import { useRouter } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiEmpty, UiLive } from '../kit/index.ts';
import { filesLocation } from '../locations/files.ts';
import { t } from './messages.ts';
import { usePendingChange } from './pending.ts';
import PlaceCard from './PlaceCard.vue';

const props = defineProps<{ configKey: ConfigKey }>();
const router = useRouter();
const changes = usePendingChange();
const detail = useLive(['files', 'configs'], (key) => api.files.config.query(key), { args: () => props.configKey });
const override = (): void => void (changes.pending = { kind: 'override', key: props.configKey });
</script>

<template>
  <UiLive v-slot="{ data }" :of="detail">
    <UiEmpty v-if="data.places.length === 0" :icon="HardDrive" :title="t('noFiles')" :hint="t('noFilesHint')">
      <UiButton :icon="FilePen" @click="override">{{ t('override') }}</UiButton>
    </UiEmpty>
    <div v-else class="scroll stack grow panel">
      <div class="row">
        <UiButton small :icon="FilePen" @click="override">{{ t('override') }}</UiButton>
        <UiButton small variant="ghost" :to="filesLocation(configKey)">{{ t('compare') }}</UiButton>
      </div>
      <PlaceCard
        v-for="place in data.places"
        :key="place.id"
        :config-key="configKey"
        :place="place"
        @compare="router.push(filesLocation(configKey))"
      />
    </div>
  </UiLive>
</template>

<style scoped>
.panel {
  gap: 10px;
  padding: 10px;
}
</style>
