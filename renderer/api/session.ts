import { useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';
import { ref } from 'vue';
import { endpoints } from './endpoints.ts';

export const codeInLink = (link: string): string | undefined => /#code=(\w+)/.exec(link)?.[1];

export const useSession = defineStore('session', () => {
  // Unlike a cookie, local storage stays on this port. Other tabs see a change at once.
  const token = useLocalStorage('confdesk.token', '', { writeDefaults: false });
  const linkRefused = ref(false);

  /** A link that fails leaves an earlier token in place, so opening one twice does no harm. */
  async function redeem(code: string): Promise<void> {
    const request = { method: 'POST', headers: { authorization: `Bearer ${code}` } };
    const response = await fetch(endpoints.session, request).catch(() => undefined);
    linkRefused.value = !response?.ok;
    if (response?.ok) token.value = await response.text();
  }
  return { token, linkRefused, redeem };
});
