<script setup lang="ts">
import { Plus, X } from 'lucide-vue-next';
import { computed, ref, shallowRef, useTemplateRef, watchPostEffect } from 'vue';
import { api, useLive, type Outputs } from '../api/index.ts';
import { confirmAction, UiBadge, UiButton, UiCode, UiIconButton, UiLive, useAction } from '../kit/index.ts';
import AccountForm from './AccountForm.vue';
import { t } from './messages.ts';

const props = defineProps<{ namespace?: string; serverAddr?: string }>();
const accounts = useLive(['sharing'], () => api.sharing.accounts.query());
const adding = ref(false);
const added = shallowRef<Outputs['sharing']['addAccount']>();

/** Under the names that the SDKs' own settings have. */
const settings = computed(() => {
  if (!added.value) return '';
  const { username, password, namespaces } = added.value;
  // To SDKs before 3.0, the default namespace is the one without a name.
  const namespace = namespaces[0] === 'public' ? undefined : namespaces[0];
  return Object.entries({ serverAddr: props.serverAddr, namespace, username, password })
    .flatMap(([name, value]) => (value ? `${name}=${value}` : []))
    .join('\n');
});

// The button that had the focus went with the form.
const login = useTemplateRef<HTMLElement[]>('login');
watchPostEffect(() => {
  login.value?.[0]?.scrollIntoView({ block: 'nearest' });
  login.value?.[0]?.querySelector('button')?.focus();
});

const remove = useAction(async (username: string) => {
  const seen = accounts.data?.find((account) => account.username === username);
  const question = { title: t('removeTitle', { username }), message: t('removeMessage'), action: t('removeAction') };
  if (!(await confirmAction({ ...question, danger: true }))) return;
  await api.sharing.removeAccount.mutate({ username, seen });
  if (added.value?.username === username) added.value = undefined;
});
</script>

<template>
  <div class="accounts stack">
    <div class="row">
      <div class="grow">
        <h3>{{ t('accounts') }}</h3>
        <p class="muted small">{{ accounts.data?.length === 0 ? t('noAccounts') : t('accountsHint') }}</p>
      </div>
      <UiButton v-if="!adding" :icon="Plus" @click="adding = true">{{ t('addAccount') }}</UiButton>
    </div>
    <UiLive v-slot="{ data }" :of="accounts">
      <AccountForm
        v-if="adding"
        :namespace="namespace"
        :taken="data.map(({ username }) => username)"
        @added="added = $event"
        @close="adding = false"
      />
      <template v-for="{ username, namespaces, writable } in data" :key="username">
        <div class="row">
          <code>{{ username }}</code>
          <UiBadge :tone="writable ? 'warn' : 'neutral'">{{ writable ? t('readWrite') : t('readOnly') }}</UiBadge>
          <span class="grow truncate muted" :title="namespaces.join(', ')">{{ namespaces.join(', ') }}</span>
          <UiIconButton small :icon="X" :label="t('remove', { username })" @click="remove.run(username)" />
        </div>
        <div v-if="added?.username === username" ref="login" class="stack" role="status">
          <UiCode :text="settings" />
          <div class="row">
            <p class="grow muted small">{{ t('shownOnce') }}</p>
            <UiButton small @click="added = undefined">{{ t('hide') }}</UiButton>
          </div>
        </div>
      </template>
    </UiLive>
  </div>
</template>

<style scoped>
.accounts {
  gap: 8px;
  padding-top: 12px;
  border-top: 1px solid var(--border);
}
</style>
