export type PushTables = object;
