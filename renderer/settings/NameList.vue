<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { ref } from 'vue';
import { useLive } from '../api/index.ts';
import { toast, UiButton, UiField, UiIconButton, UiInput, UiLive, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{
  label: string;
  placeholder: string;
  addLabel: string;
  list: () => Promise<string[]>;
  add: (name: string) => Promise<unknown>;
  remove: (name: string) => Promise<unknown>;
}>();

const names = useLive(['settings'], () => props.list());
const typed = ref('');
const adding = useAction(
  async () => {
    await props.add(typed.value);
    typed.value = '';
  },
  { inline: true },
);
const removing = useAction(async (name: string) => {
  await props.remove(name);
  toast(t('removed', { name }), { undo: () => props.add(name) });
});
</script>

<template>
  <UiLive v-slot="{ data }" :of="names">
    <div v-for="name in data" :key="name" class="row">
      <code class="grow truncate">{{ name }}</code>
      <UiIconButton small :icon="X" :label="t('remove', { name })" @click="removing.run(name)" />
    </div>
  </UiLive>
  <form @submit.prevent="adding.run()">
    <UiField :label="label" :error="adding.error" inline>
      <UiInput v-model="typed" mono :placeholder="placeholder" required />
      <UiButton type="submit" :busy="adding.busy">{{ addLabel }}</UiButton>
    </UiField>
  </form>
</template>
