export interface AccountChangesTables {
  /** The address that a member has asked for, until its mailed link is used. */
  address_changes: {
    id: string;
    user_id: string;
    email: string;
    /** Null until the mail is on its way. */
    token_hash: string | null;
    expires_at: number;
  };
}
