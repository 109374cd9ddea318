<script setup lang="ts">
import { ref } from 'vue';
import type { Remote } from '../../server/tools/remotes/index.ts';
import { api } from '../api/index.ts';
import { UiDialog, UiField, UiInput, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

/** Without `remote`, it adds one. */
const props = defineProps<{ remote?: Remote }>();
const emit = defineEmits<{ close: []; saved: [name: string] }>();
const name = ref(props.remote?.name ?? '');
const address = ref(props.remote?.address ?? '');
const username = ref(props.remote?.username ?? '');
const password = ref('');
const holdsPassword = props.remote?.password === 'keychain' || props.remote?.password === 'memory';

const save = useAction(
  async () => {
    const saved = await (props.remote ? api.remotes.edit : api.remotes.add).mutate({
      name: props.remote?.name ?? name.value.trim(),
      address: address.value,
      username: username.value.trim(),
      password: password.value || undefined,
    });
    emit('saved', saved.name);
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :title="remote ? t('edit', { name: remote.name }) : t('add')"
    :action="t('connect')"
    :busy="save.busy"
    :error="save.error"
    @update:open="emit('close')"
    @submit="save.run()"
  >
    <UiField v-if="!remote" :label="t('name')"><UiInput v-model="name" placeholder="team" required /></UiField>
    <UiField :label="t('address')" :hint="t('addressHint')">
      <UiInput v-model="address" mono placeholder="nacos.corp:8848" required />
    </UiField>
    <UiField :label="t('username')" :hint="t('usernameHint')"><UiInput v-model="username" /></UiField>
    <UiField :label="t('password')" :hint="t('passwordHint')">
      <UiInput
        v-model="password"
        type="password"
        :disabled="username === ''"
        :required="!holdsPassword"
        :placeholder="holdsPassword ? t('unchanged') : ''"
      />
    </UiField>
  </UiDialog>
</template>
