export type AudioFormat = 'mp3' | 'm4a' | 'wav';

export interface FileChapter {
  start_seconds: number;
  title: string;
  url?: string;
}

/** What the file says about itself, to prefill the episode form. */
export interface AudioTags {
  title?: string;
  description?: string;
  season?: number;
  number?: number;
  chapters?: FileChapter[];
}

export interface PreparedAudio {
  format: AudioFormat;
  durationSeconds: number;
  tags: AudioTags;
  /** The input path, or the output path if the file had to be rewritten. */
  path: string;
  /** A flaw that does not stop publishing, and its fix, in words for the creator. */
  warning: string | null;
}
