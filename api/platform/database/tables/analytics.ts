export type AnalyticsTables = object;
