export interface AdminTables {
  admin_actions: {
    id: string;
    /** Null once their account is deleted, like `member_id`. */
    admin_id: string | null;
    kind: string;
    target_id: string | null;
    /** What the target was called at the time. */
    title: string;
    /** Whose account or words it was about. */
    member_id: string | null;
    detail: string;
    created_at: number;
  };
}
