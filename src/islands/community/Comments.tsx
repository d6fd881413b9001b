// Guests get this as plain HTML. For members it hydrates over forms that also work without it.
import { useState } from 'react';
import { api } from '../../lib/api/browser.ts';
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

export default function Comments({
  episodeId,
  count,
  reader,
  draft,
  repliesOnly,
  ...first
}: Props) {
  const [threads, setThreads] = useState(first.threads);

  function moveCount(by: number) {
    const name = `comments.${episodeId}`;
    $marks.setKey(name, { isOn: false, count: ($marks.get()[name]?.count ?? count) + by });
  }

  function onSent(comment: Comment) {
    setThreads((current) => withComment(current, comment));
    moveCount(1);
    showSnackbar(comment.parent_id ? 'Reply sent' : 'Comment sent');
  }

  async function remove(comment: Comment) {
    try {
      await unlessMissing(api.community.deleteComment(comment.id));
      setThreads((current) => withoutComment(current, comment));
      moveCount(-1);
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
  const view = { reader, onDelete: (comment: Comment) => void remove(comment) };

  return (
    <>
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
                <summary>Reply</summary>
                {formFor(comment.id)}
              </details>
            )}
          </CommentView>
        ))}
      </ul>
    </>
  );
}
