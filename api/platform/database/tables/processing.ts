import type { Generated } from 'kysely';

export interface ProcessingTables {
  /** What an episode's audio should be, and what has been made of it so far. */
  episode_audio: {
    episode_id: string;
    /** The original that everything is made from. The trim is in its time. */
    source_id: string;
    start_seconds: Generated<number>;
    end_seconds: number | null;
    is_levelled: Generated<0 | 1>;
    /** Moves with each request, so that work on an earlier one is thrown away. */
    revision: Generated<number>;
    state: 'working' | 'needs-ffmpeg' | 'failed' | 'done';
    fault: string | null;
    /** JSON: the recipe of the audio that listeners get now. */
    applied: string;
    /** JSON: what trims and replacements have taken from chapters, comments and the transcript. */
    cut_marks: string | null;
    /** JSON: the loudness and peaks of the original. */
    source_sound: string | null;
    /** JSON: the same of what listeners get. */
    sound: string | null;
    quick_start_id: string | null;
    data_saver_id: string | null;
    updated_at: number;
  };
  audio_settings: {
    program_id: string;
    is_levelled: 0 | 1;
  };
}
