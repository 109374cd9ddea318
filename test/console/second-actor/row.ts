import type { consoleServer } from '../test-server.ts';

export type Api = Awaited<ReturnType<typeof consoleServer>>['api'];

/** One change, on a server of its own, that a person has previewed and not yet confirmed. */
export interface Race<Result = any> {
  /** Makes the call, with whatever the page holds from its preview. */
  confirm(): Promise<Result>;
  /** Someone else changes what the call, or its Undo, would replace. */
  meddle(): unknown;
  /** All that the call changes, and the second actor's work. */
  read(): unknown;
  /** What the page's Undo does, or why it offers none. */
  undo: ((result: Result) => Promise<unknown>) | string;
}

/** A race to run, or the reason why the call has neither a preview nor an Undo that could lose someone's work. */
export type Row = (() => Promise<Race>) | string;

/** By the call's path, such as `configs.publish`. Words after a space tell several rows of one call apart. */
export type Rows = Record<string, Row>;

export const undoBy = (api: Api) => (result: { undo: string }) => api.configs.undo.mutate({ undo: result.undo });
