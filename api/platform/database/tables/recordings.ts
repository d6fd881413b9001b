import type { Generated } from 'kysely';

/** Why a recording stopped before its broadcast did. */
export type RecordingTrouble = 'disk-full' | 'disk-slow' | 'unsteady-format' | 'fault';

export interface RecordingsTables {
  /** A program with no row has the defaults. */
  recording_settings: {
    program_id: string;
    mode: 'draft' | 'publish' | 'off';
    max_minutes: number;
    expire_days: number | null;
  };
  /** One part of a broadcast, from its first sound until it is an episode and its files are gone. */
  recordings: {
    id: string;
    /** Null once the program is deleted, until the files are removed too. */
    program_id: string | null;
    broadcast_id: string | null;
    host_id: string | null;
    title: string;
    part: number;
    /** Where it starts in the broadcast's audio. */
    offset_seconds: number;
    /** "waiting" for disk space; "stored" once only its files are left to remove. */
    state: 'recording' | 'processing' | 'waiting' | 'failed' | 'stored';
    ending: 'finished' | 'split' | 'turned-off' | 'crash' | RecordingTrouble | null;
    /** Its files have left the disk that they were recorded on. */
    is_in_storage: Generated<0 | 1>;
    started_at: number;
    /** Renewed while it is written, so that one whose process died can be told apart. */
    seen_at: number;
  };
  recording_warnings: {
    program_id: string;
    reason: RecordingTrouble;
    created_at: number;
  };
  recorded_episodes: {
    episode_id: string;
    broadcast_id: string | null;
    offset_seconds: number;
    /** What the team should know before publishing it. */
    note: string | null;
  };
}
