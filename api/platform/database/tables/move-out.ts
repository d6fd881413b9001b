export interface MoveOutTables {}
