<script setup lang="ts">
import { clientLocation } from '../locations/client.ts';
import type { InstanceRow } from './rows.ts';

defineProps<{ caller: InstanceRow['caller'] }>();
</script>

<template>
  <span v-if="caller.client" class="row">
    <RouterLink class="truncate" :to="clientLocation(caller.client.id)">{{ caller.client.nickname }}</RouterLink>
    <span class="truncate muted small">{{ caller.client.sdk }} {{ caller.client.sdkVersion }}</span>
  </span>
  <code v-else>{{ caller.address }}</code>
</template>
