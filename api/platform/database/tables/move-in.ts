export interface MoveInTables {}
