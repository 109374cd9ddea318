<script setup lang="ts">
import { computed, onMounted, reactive, ref, useTemplateRef } from 'vue';
import { api, useLive, type Outputs } from '../api/index.ts';
import { UiButton, UiCheckbox, UiField, UiInput, UiNotice, UiSegmented, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const props = defineProps<{ namespace?: string; taken: readonly string[] }>();
const emit = defineEmits<{ added: [account: Outputs['sharing']['addAccount']]; close: [] }>();

function freeName(number = 1): string {
  const name = number === 1 ? 'guest' : `guest${number}`;
  return props.taken.includes(name) ? freeName(number + 1) : name;
}

const namespaces = useLive(['namespaces'], () => api.configs.namespaces.query());
const username = ref(freeName());
const writable = ref(false);
const chosen = reactive(new Set(props.namespace === undefined ? [] : [props.namespace]));
const accessChoices = computed(() => [
  { value: false, label: t('readOnly') },
  { value: true, label: t('readWrite') },
]);

const add = useAction(
  async () => {
    const account = { username: username.value.trim(), namespaces: [...chosen], writable: writable.value };
    emit('added', await api.sharing.addAccount.mutate(account));
    emit('close');
  },
  { inline: true },
);

const form = useTemplateRef<HTMLFormElement>('form');
onMounted(() => form.value?.querySelector('input')?.focus());
</script>

<template>
  <!-- It may sit in a dialog, whose own form must not hear of this one. -->
  <form ref="form" class="card padded stack" :aria-label="t('addAccount')" @submit.stop.prevent="add.run()">
    <div class="who row">
      <UiField class="grow" :label="t('username')"><UiInput v-model="username" mono required /></UiField>
      <UiSegmented v-model="writable" :options="accessChoices" :label="t('access')" />
    </div>
    <fieldset>
      <legend>{{ t('namespaces') }}</legend>
      <div class="choices scroll">
        <UiCheckbox
          v-for="{ id, name } in namespaces.data"
          :key="id"
          :model-value="chosen.has(id)"
          @update:model-value="$event ? chosen.add(id) : chosen.delete(id)"
          ><span class="truncate" :title="id">{{ name }}</span></UiCheckbox
        >
      </div>
    </fieldset>
    <UiNotice v-if="add.error" tone="danger">{{ add.error }}</UiNotice>
    <div class="row">
      <span class="grow muted small">{{ chosen.size === 0 ? t('chooseNamespace') : '' }}</span>
      <UiButton @click="emit('close')">{{ t('cancel') }}</UiButton>
      <UiButton type="submit" variant="primary" :busy="add.busy" :disabled="chosen.size === 0">{{
        t('create')
      }}</UiButton>
    </div>
  </form>
</template>

<style scoped>
.who {
  align-items: flex-end;
}
fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
legend {
  padding: 0 0 4px;
  font-weight: 500;
}
.choices {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(150px, 1fr));
  gap: 4px 12px;
  max-height: 120px;
  padding: 2px;
}
</style>
