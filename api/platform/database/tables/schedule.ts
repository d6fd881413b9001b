export interface ScheduleTables {}
