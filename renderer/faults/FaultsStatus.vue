<script setup lang="ts">
import { Zap } from 'lucide-vue-next';
import { computed } from 'vue';
import { api, useLive } from '../api/index.ts';
import { UiStatusItem } from '../kit/index.ts';
import { t } from './messages.ts';

const active = useLive(['faults'], () => api.faults.list.query());
const count = computed(() => (active.data ? active.data.faults.length + active.data.rateLimits.length : 0));
</script>

<template>
  <UiStatusItem v-if="count > 0 && active.state !== 'stopped'" to="/switches" tone="warn" :icon="Zap">{{
    t('active', { count })
  }}</UiStatusItem>
</template>
