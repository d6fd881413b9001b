import type { Generated } from 'kysely';

export interface LiveTables {
  stream_keys: {
    program_id: string;
    user_id: string;
    key_hash: string;
    created_at: number;
  };
  broadcasts: {
    id: string;
    program_id: string;
    host_id: string | null;
    title: string;
    source: 'encoder' | 'studio';
    codec: 'mp3' | 'aac' | 'opus';
    now_playing: string | null;
    /** "interrupted" while the source is away and may still come back. */
    state: 'live' | 'interrupted' | 'ended';
    end_reason: 'finished' | 'stopped' | 'refused' | 'shutdown' | 'crash' | null;
    listeners: Generated<number>;
    peak_listeners: Generated<number>;
    listener_seconds: Generated<number>;
    started_at: number;
    /** Renewed while it runs, so that one whose process died can be told apart. */
    seen_at: number;
  };
  broadcast_tracks: {
    id: string;
    broadcast_id: string;
    /** Blank from the moment that a title was cleared. */
    title: string;
    started_at: number;
    /** Into the broadcast's audio, which leaves out any time that the source was away. */
    offset_seconds: number;
  };
  /** Hosts whose broadcast was stopped, and who may not return until they are allowed to. */
  stopped_hosts: {
    program_id: string;
    user_id: string;
    stopped_by: string | null;
    /** The least that someone else must be to lift it. */
    lifted_by: 'host' | 'owner' | 'admin';
    created_at: number;
  };
  /** The latest time that each thing went wrong for a program's source. */
  source_refusals: {
    program_id: string;
    reason: string;
    detail: string;
    created_at: number;
  };
  /** Members' programs whose schedule the station follows. */
  station_programs: {
    program_id: string;
  };
  station: {
    id: 1;
    fallback_program_id: string | null;
  };
}
