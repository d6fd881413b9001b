import type { Generated } from 'kysely';

export interface PushTables {
  push_subscriptions: {
    id: string;
    /** A login is one browser, so it has one subscription, which ends with it. */
    session_hash: string;
    endpoint: string;
    /** The endpoint's host. */
    service: string;
    p256dh: string;
    auth: string;
    created_at: number;
  };
  push_deliveries: {
    /** The notice's id followed by the subscription's. */
    id: string;
    subscription_id: string;
    /** No foreign key, or deleting an episode would wait for a row per device. */
    notice_id: string;
    service: string;
    attempts: Generated<number>;
    due_at: number;
  };
}
