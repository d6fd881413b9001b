import { useEffect, useState } from 'react';
import { api } from '../../../lib/api/browser.ts';
import type { DeletionPlan as Plan } from '../../../lib/api/calls/admin.ts';
import { messageOf } from '../../../lib/api/error.ts';
import { formatCount } from '../../../lib/format.ts';
import { Alert } from '../../studio/Alert.tsx';
import '../admin.css';

/** What goes with an account, or what stands in the way. */
export function DeletionPlan({ userId }: { userId: string }) {
  const [plan, setPlan] = useState<Plan>();
  const [fault, setFault] = useState<string>();

  useEffect(() => {
    api.admin.planDeletion(userId).then(setPlan, (error: unknown) => setFault(messageOf(error)));
  }, [userId]);

  if (fault) return <Alert tone="error">{fault}</Alert>;
  if (!plan) return <p role="status">Looking at what they have made…</p>;
  if (plan.is_last_admin) return <Alert tone="warning">The last admin cannot be deleted.</Alert>;
  if (plan.shared_programs.length > 0) {
    return (
      <Alert tone="warning">
        Other people work on these programs. Hand them over or delete them first:
        <ul className="admin-losses">
          {plan.shared_programs.map(({ id, title }) => (
            <li key={id}>
              <a className="clamp" href={`/programs/${id}/team`} dir="auto">
                {title}
              </a>
            </li>
          ))}
        </ul>
      </Alert>
    );
  }

  return (
    <div>
      <p>This cannot be undone. With the account go:</p>
      <ul className="admin-losses">
        {plan.programs.map(({ id, title, episode_count }) => (
          <li key={id}>
            <bdi className="clamp">{title}</bdi>, with {formatCount(episode_count, 'episode')}
          </li>
        ))}
        <li>
          {formatCount(plan.post_count, 'post')} and {formatCount(plan.comment_count, 'comment')}
        </li>
        <li>Their likes and follows</li>
      </ul>
      <p>Their audio and pictures stay in the trash for 30 days, unless you empty it.</p>
    </div>
  );
}
