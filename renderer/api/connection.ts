import { defineStore } from 'pinia';
import { ref, watch } from 'vue';
import type { LiveEvent } from '../../server/console/endpoints.ts';
import { endpoints, SIGNED_OUT_CLOSE_CODE } from './endpoints.ts';
import { useSession } from './session.ts';

const RETRY_MS = 1000;

/** The one socket on which the server names the topics that changed. */
export const useConnection = defineStore('connection', () => {
  const session = useSession();
  const state = ref<'connecting' | 'open' | 'stopped' | 'signed-out'>('connecting');
  const listeners = new Set<(event: LiveEvent) => void>();

  function connect(token: string): () => void {
    let socket: WebSocket;
    let retry: number | undefined;
    const attempt = (): void => {
      socket = new WebSocket(`ws://${location.host}${endpoints.events}`);
      socket.onopen = () => socket.send(token);
      socket.onmessage = ({ data }: MessageEvent<string>) => {
        state.value = 'open';
        const event = JSON.parse(data) as LiveEvent;
        for (const listener of listeners) listener(event);
      };
      socket.onclose = ({ code }) => {
        state.value = code === SIGNED_OUT_CLOSE_CODE ? 'signed-out' : 'stopped';
        if (state.value === 'stopped') retry = window.setTimeout(attempt, RETRY_MS);
      };
    };
    attempt();
    return () => {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
    };
  }

  watch(
    () => session.token,
    (token, _earlier, onCleanup) => {
      if (token) onCleanup(connect(token));
      else state.value = 'signed-out';
    },
    { immediate: true },
  );

  function subscribe(listener: (event: LiveEvent) => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  return { state, subscribe };
});
