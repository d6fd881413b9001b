import type { ReactNode, SubmitEvent } from 'react';
import type { Comment } from '../../lib/api/calls/community.ts';
import { threadPath } from '../../lib/community/comment-form.ts';
import { openingOf } from '../../lib/community/opening.ts';
import { formatClock, timeFormat } from '../../lib/format.ts';
import { Avatar } from '../Avatar.tsx';
import { Icon } from '../ListeningIcon.tsx';
import { HiddenFields } from './HiddenFields.tsx';

const DAY = timeFormat('day', import.meta.env.SSR ? 'UTC' : undefined);
const NOBODY = { user_id: '', name: '' };

export interface Reader {
  id: string;
  csrfToken: string;
  canComment: boolean;
}

interface Props {
  comment: Comment;
  reader?: Reader;
  onDelete: (comment: Comment) => void;
  /** Otherwise a long comment shows only its opening. */
  isWhole?: boolean;
  /** Its replies. */
  children?: ReactNode;
}

export function CommentView({ comment, reader, onDelete, isWhole, children }: Props) {
  const { id, episode_id, author, body, at_seconds, created_at, permissions } = comment;
  const path = `${threadPath(episode_id, comment.parent_id ?? id)}#comment-${id}`;
  const opening = isWhole ? undefined : openingOf(body);

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    onDelete(comment);
  }

  return (
    <li className="comment" id={`comment-${id}`}>
      <Avatar user={author ?? NOBODY} size={36} />
      {author ? (
        <div>
          <div className="comment-head">
            <a href={`/users/${author.user_id}`}>
              <bdi>{author.name}</bdi>
            </a>
            <time dateTime={created_at} data-local="day" suppressHydrationWarning>
              {DAY.format(new Date(created_at))}
            </time>
            {reader && (
              <details className="menu" suppressHydrationWarning>
                <summary
                  className="icon-button"
                  aria-label={`More about the comment by ${author.name}`}
                >
                  <Icon name="more" />
                </summary>
                <div>
                  {permissions.delete && (
                    <form method="post" action={threadPath(episode_id)} onSubmit={onSubmit}>
                      <HiddenFields csrfToken={reader.csrfToken} fields={{ delete: id }} />
                      <button data-confirm="Delete this comment?">Delete</button>
                    </form>
                  )}
                  {reader.id !== author.id && (
                    <a href={`/report?type=comment&id=${id}&next=${encodeURIComponent(path)}`}>
                      Report
                    </a>
                  )}
                </div>
              </details>
            )}
          </div>
          <p dir="auto">
            {at_seconds !== null && (
              <button
                className="moment"
                data-start={at_seconds}
                aria-label={`Play from ${formatClock(at_seconds)}`}
              >
                {formatClock(at_seconds)}
              </button>
            )}
            {opening ? (
              <>
                {`${opening}… `}
                <a href={`${threadPath(episode_id, comment.parent_id ?? id)}#comment-${id}`}>
                  Read on
                </a>
              </>
            ) : (
              body
            )}
          </p>
        </div>
      ) : (
        <p className="muted">This comment is no longer shown.</p>
      )}
      {children}
    </li>
  );
}
