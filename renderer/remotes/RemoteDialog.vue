<script setup lang="ts">
import { ref } from 'vue';
import type { Remote } from '../../server/tools/remotes/index.ts';
import { failureOf } from '../api/failure.ts';
import { api } from '../api/index.ts';
import { UiButton, UiDialog, UiField, UiInput, UiPathInput, UiSegmented, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

/** Without `remote`, it adds one. */
const props = defineProps<{ remote?: Remote }>();
const emit = defineEmits<{ close: []; saved: [name: string] }>();
const name = ref(props.remote?.name ?? '');
const address = ref(props.remote?.address ?? '');
const username = ref(props.remote?.username ?? '');
const password = ref('');
/** As the dialog opened with it. The prop follows later changes. */
const seen = props.remote;
const caFile = ref(seen?.caFile ?? '');
const proxy = ref(seen?.proxy ?? '');
const showsRoute = ref(caFile.value !== '' || proxy.value !== '');
const suggestedProxy = ref('');
/** Undefined until the server asks. It then starts as the answer that forgets nothing. */
const newAddressIs = ref<'same' | 'other'>();
const holdsPassword = props.remote?.password === 'keychain' || props.remote?.password === 'memory';

const save = useAction(
  async () => {
    const saving = (seen ? api.remotes.edit : api.remotes.add).mutate({
      name: seen?.name ?? name.value.trim(),
      address: address.value,
      username: username.value.trim(),
      password: password.value || undefined,
      caFile: caFile.value === seen?.caFile ? undefined : caFile.value.trim(),
      proxy: proxy.value.trim(),
      sameServer: newAddressIs.value && newAddressIs.value === 'same',
      seen,
    });
    const saved = await saving.catch(offerRemedy);
    emit('saved', saved.name);
    emit('close');
  },
  { inline: true },
);

function offerRemedy(error: unknown): never {
  const facts = failureOf(error)?.facts ?? {};
  if (facts.certificate || facts.proxy !== undefined) showsRoute.value = true;
  if (facts.agreed) newAddressIs.value = 'same';
  suggestedProxy.value = String(facts.proxy ?? '');
  throw error;
}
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
    <UiSegmented
      v-if="newAddressIs"
      v-model="newAddressIs"
      :label="t('newAddressIs')"
      :options="[
        { value: 'same', label: t('sameServer') },
        { value: 'other', label: t('otherServer') },
      ]"
    />
    <template v-if="showsRoute">
      <UiField :label="t('ca')" :hint="t('caHint')"><UiPathInput v-model="caFile" kind="file" /></UiField>
      <UiField :label="t('proxy')" :hint="t('proxyHint')">
        <span class="row">
          <UiInput v-model="proxy" class="grow" mono placeholder="proxy.corp:3128" />
          <UiButton v-if="suggestedProxy && !proxy" @click="proxy = suggestedProxy">{{
            t('useProxy', { proxy: suggestedProxy })
          }}</UiButton>
        </span>
      </UiField>
    </template>
    <div v-else>
      <UiButton small variant="ghost" @click="showsRoute = true">{{ t('route') }}</UiButton>
    </div>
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
