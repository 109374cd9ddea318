import type { Inputs } from '../api/index.ts';

/** What the user has decided about a project's plan. */
export type Choices = Omit<Inputs['setup']['preview'], 'project' | 'forNextStart'>;

export const noChoices: Choices = Object.freeze({});
