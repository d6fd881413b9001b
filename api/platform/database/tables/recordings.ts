export interface RecordingsTables {}
