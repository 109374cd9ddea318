<script setup lang="ts">
import { ref } from 'vue';
import { codeInLink, useSession } from '../api/session.ts';
import { UiButton, UiCode, UiField, UiInput, UiNotice, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const session = useSession();
const link = ref('');
const signIn = useAction(
  async () => {
    const code = codeInLink(link.value);
    if (!code) throw new Error(t('notALink'));
    await session.redeem(code);
  },
  { inline: true },
);
</script>

<template>
  <main>
    <form class="card stack" @submit.prevent="signIn.run()">
      <img src="../../build/icons/icon.svg" alt="Confdesk" width="44" height="44" />
      <h1>{{ t('signIn') }}</h1>
      <UiNotice v-if="session.linkRefused" tone="warn">{{ t('linkRefused') }}</UiNotice>
      <p class="muted">{{ t('signInWhy') }}</p>
      <UiCode text="confdesk open" />
      <p class="muted small">{{ t('signInDataDir') }}</p>
      <UiField class="paste" :label="t('link')" :error="signIn.error">
        <UiInput v-model="link" mono placeholder="http://127.0.0.1:…/#code=…" required />
        <UiButton type="submit" variant="primary" :busy="signIn.busy">{{ t('signInAction') }}</UiButton>
      </UiField>
    </form>
  </main>
</template>

<style scoped>
main {
  display: grid;
  place-items: center;
  height: 100%;
}
form {
  width: 440px;
  padding: 32px;
}
img {
  margin: -4px;
}
h1 {
  font-size: 18px;
}
.paste {
  margin-top: 8px;
  padding-top: 20px;
  border-top: 1px solid var(--border);
}
</style>
