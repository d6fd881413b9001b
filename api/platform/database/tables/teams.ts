export interface TeamsTables {
  /** Only open ones: accepting or revoking an invitation deletes it. */
  invitations: {
    id: string;
    token_hash: string;
    program_id: string;
    inviter_id: string;
    /** Whom it is meant for, so that the owner can tell links apart. */
    note: string;
    /** Set once someone has registered with it while registration was closed. */
    has_admitted?: 0 | 1;
    created_at: number;
    expires_at: number;
  };
}
