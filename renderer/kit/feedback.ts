import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { describeError } from '../api/failure.ts';
import type { Tone } from './types.ts';

export interface ToastOptions {
  tone?: Tone;
  undo?: () => unknown;
}

export interface Toast extends ToastOptions {
  id: number;
  message: string;
}

export interface Question {
  title: string;
  message?: string;
  /** What the action is done to, by name. */
  items?: readonly string[];
  /** The confirming button's label: a verb, such as "Delete". */
  action: string;
  /** The label of a second way to go ahead, for `ask`. */
  alternative?: string;
  danger?: boolean;
}

export type Answer = 'action' | 'alternative' | 'cancel';

const MAX_TOASTS = 4;

export const useFeedback = defineStore('feedback', () => {
  const toasts = shallowRef<Toast[]>([]);
  const question = shallowRef<Question & { resolve: (answer: Answer) => void }>();
  let lastId = 0;

  function show(message: string, options: ToastOptions): void {
    toasts.value = [...toasts.value, { id: ++lastId, message, ...options }].slice(-MAX_TOASTS);
  }
  function dismiss(id: number): void {
    toasts.value = toasts.value.filter((toast) => toast.id !== id);
  }
  function answer(given: Answer): void {
    question.value?.resolve(given);
    question.value = undefined;
  }
  function ask(asked: Question): Promise<Answer> {
    answer('cancel');
    return new Promise((resolve) => (question.value = { ...asked, resolve }));
  }
  return { toasts, question, show, dismiss, ask, answer };
});

export function toast(message: string, options: ToastOptions = {}): void {
  useFeedback().show(message, options);
}

export function toastError(error: unknown): void {
  toast(describeError(error), { tone: 'danger' });
}

export function ask(question: Question): Promise<Answer> {
  return useFeedback().ask(question);
}

export async function confirmAction(question: Omit<Question, 'alternative'>): Promise<boolean> {
  return (await ask(question)) === 'action';
}
