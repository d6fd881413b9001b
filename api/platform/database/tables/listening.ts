export type ListeningTables = object;
