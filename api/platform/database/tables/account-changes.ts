export interface AccountChangesTables {}
