import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { ConfigSelection } from '../feature.ts';
import type { Picked } from './picked.ts';

export const useTransfer = defineStore('transfer', () => {
  /** On its way from the drop target to the import dialog. */
  const dropped = shallowRef<Picked>();
  const exporting = shallowRef<ConfigSelection>();
  return { dropped, exporting };
});
