export type { ActionKind } from './kinds.ts';
export { recordAction, type Action } from './record.ts';
