export interface MoveOutTables {
  /** Where a program's feed has moved. The row stays when the program is deleted. */
  feed_redirects: {
    program_id: string;
    feed_url: string;
    created_at: number;
  };
}
