export type ProcessingTables = object;
