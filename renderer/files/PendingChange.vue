<script setup lang="ts">
import { storeToRefs } from 'pinia';
import { defineAsyncComponent } from 'vue';
import { usePendingChange } from './pending.ts';

const ChangeDialog = defineAsyncComponent(() => import('./ChangeDialog.vue'));
const OverrideDialog = defineAsyncComponent(() => import('./OverrideDialog.vue'));
const { pending } = storeToRefs(usePendingChange());
</script>

<template>
  <ChangeDialog
    v-if="pending?.kind === 'confirm'"
    :title="pending.title"
    :action="pending.action"
    :request="pending.request"
    @close="pending = undefined"
  />
  <OverrideDialog
    v-else-if="pending?.kind === 'override'"
    :config-key="pending.key"
    :place-id="pending.placeId"
    :from="pending.from"
    @close="pending = undefined"
  />
  <OverrideDialog
    v-else-if="pending"
    :config-key="pending.key"
    :from="pending.path"
    editing
    @close="pending = undefined"
  />
</template>
