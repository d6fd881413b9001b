import type { Flag } from '../schema.ts';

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
  /** Members by the day of joining and by what they are now. Triggers keep it. */
  member_days: {
    day: number;
    role: 'user' | 'admin';
    email_verified: Flag;
    suspended: Flag;
    total: number;
  };
  /** What is too many to count: the comments that have an author. Triggers keep it. */
  site_totals: {
    name: 'comments';
    total: number;
  };
}
