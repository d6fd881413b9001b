export interface TeamsTables {}
