// Guests get this as plain HTML. For members it hydrates over forms that also work without it.
import { useRef, useState, type MouseEvent } from 'react';
import { api } from '../../lib/api/listener.ts';
import type { Comment, Thread } from '../../lib/api/calls/community.ts';
import { unlessMissing } from '../../lib/api/error.ts';
import { commentFault, threadPath } from '../../lib/community/comment-form.ts';
import { $marks } from '../../lib/community/store.ts';
import { withComment, withoutComment } from '../../lib/community/threads.ts';
import { formatCount } from '../../lib/format.ts';
import { showSnackbar } from '../../lib/page/snackbar.ts';
import { CommentForm, type Draft } from './CommentForm.tsx';
import { CommentView, type Reader } from './CommentView.tsx';

interface Props {
  episodeId: string;
  count: number;
  threads: Thread[];
  reader?: Reader;
  draft?: Draft;
  /** Set on a page that shows one thread. */
  repliesOnly?: boolean;
}

/** Opens at once, since a phone shows its keyboard only for focus given during the tap. */
function startReply(event: MouseEvent<HTMLElement>) {
  const details = event.currentTarget.closest('details');
  if (!details || details.open) return;
  event.preventDefault();
  details.open = true;
  details.querySelector('textarea')?.focus();
}

function endReply(threadId: string) {
  const summary = document.querySelector<HTMLElement>(`#comment-${threadId} > details > summary`);
  summary?.parentElement?.removeAttribute('open');
  summary?.focus();
}

export default function Comments({
  episodeId,
  count,
  reader,
  draft,
  repliesOnly,
  ...first
}: Props) {
  const [threads, setThreads] = useState(first.threads);
  const root = useRef<HTMLDivElement>(null);

  function moveCount(by: number) {
    const name = `comments.${episodeId}`;
    $marks.setKey(name, { isOn: false, count: ($marks.get()[name]?.count ?? count) + by });
  }

  function onSent(comment: Comment) {
    setThreads((current) => withComment(current, comment));
    moveCount(1);
    if (comment.parent_id) endReply(comment.parent_id);
    showSnackbar(comment.parent_id ? 'Reply sent' : 'Comment sent');
  }

  async function remove(comment: Comment) {
    try {
      await unlessMissing(api.community.deleteComment(comment.id));
      setThreads((current) => withoutComment(current, comment));
      moveCount(-1);
      // The button that had the focus goes with its comment.
      root.current?.focus({ preventScroll: true });
      showSnackbar('Comment deleted');
    } catch (error) {
      showSnackbar(commentFault(error));
    }
  }

  // A refused reply whose thread has gone still needs a place for its text.
  const draftThread = threads.find(({ id }) => id === draft?.parentId)?.id;
  const formFor = (parentId?: string) =>
    reader?.canComment && (
      <CommentForm
        {...{ episodeId, parentId, onSent }}
        csrfToken={reader.csrfToken}
        draft={draftThread === parentId ? draft : undefined}
      />
    );
  const onDelete = (comment: Comment) => void remove(comment);
  const view = { reader, onDelete, isWhole: repliesOnly };

  return (
    <div ref={root} className="discussion stack" tabIndex={-1}>
      {(!repliesOnly || (draft && !draftThread)) && formFor()}
      {threads.length === 0 && (
        <p className="comments-none muted">
          {repliesOnly
            ? 'This comment has been deleted.'
            : 'No comments yet. Yours could be the first.'}
        </p>
      )}
      <ul role="list" className="comments">
        {threads.map(({ replies, reply_count, ...comment }) => (
          <CommentView key={comment.id} comment={comment} {...view}>
            {replies.length > 0 && (
              <ul role="list" className="comments">
                {replies.map((reply) => (
                  <CommentView key={reply.id} comment={reply} {...view} />
                ))}
              </ul>
            )}
            {reply_count > replies.length && (
              <a href={threadPath(episodeId, comment.id)}>
                {formatCount(reply_count - replies.length, 'more reply', 'more replies')}
              </a>
            )}
            {reader?.canComment && (
              <details
                open={repliesOnly === true || draftThread === comment.id}
                suppressHydrationWarning
              >
                <summary onClick={startReply}>Reply</summary>
                {formFor(comment.id)}
              </details>
            )}
          </CommentView>
        ))}
      </ul>
    </div>
  );
}
