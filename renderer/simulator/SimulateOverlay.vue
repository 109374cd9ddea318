<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import { useSimulateDialog } from './dialog.ts';

const SimulateDialog = defineAsyncComponent(() => import('./SimulateDialog.vue'));
const dialog = useSimulateDialog();
</script>

<template>
  <SimulateDialog v-if="dialog.open" :config-key="dialog.configKey" @close="dialog.open = false" />
</template>
