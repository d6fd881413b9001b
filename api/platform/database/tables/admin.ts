export type AdminTables = object;
