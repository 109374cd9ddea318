<script setup lang="ts">
import { FilePen } from 'lucide-vue-next';
import { UiButton } from '../kit/index.ts';
import InstanceFile from './InstanceFile.vue';
import { t } from './messages.ts';
import type { ServiceView } from './types.ts';

defineProps<{ service: ServiceView; editable: boolean }>();
const emit = defineEmits<{ edit: [] }>();
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <h2 class="truncate">{{ service.name.service }}</h2>
      <span class="grow truncate muted small">{{ service.name.group }} {{ service.name.clusters }}</span>
      <UiButton v-if="editable" small :icon="FilePen" @click="emit('edit')">
        {{ t(service.failover.length > 0 ? 'editData' : 'createData') }}
      </UiButton>
    </div>
    <div class="scroll padded stack grow">
      <InstanceFile v-for="file in service.failover" :key="file.path" :file="file" />
      <InstanceFile v-if="service.cache" :key="service.cache.path" :file="service.cache" />
    </div>
  </div>
</template>
