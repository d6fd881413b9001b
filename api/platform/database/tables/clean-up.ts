export interface CleanUpTables {
  /** A lease, so that a backup that was killed does not stop clean-up for good. */
  clean_up_pauses: { id: string; held_until: number };
}
