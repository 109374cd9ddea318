import type { SetupRequest } from '../../server/tools/setup/model.ts';

/** What the user has decided about a project's plan. */
export type Choices = Omit<SetupRequest, 'project'>;

export const noChoices: Choices = Object.freeze({});
