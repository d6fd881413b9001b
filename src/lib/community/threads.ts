// How the list of threads changes when a comment is added or deleted on the page.
import type { Comment, Thread } from '../api/calls/community.ts';

export function withComment(threads: Thread[], comment: Comment): Thread[] {
  if (!comment.parent_id) return [{ ...comment, reply_count: 0, replies: [] }, ...threads];
  return threads.map((thread) =>
    thread.id === comment.parent_id
      ? { ...thread, reply_count: thread.reply_count + 1, replies: [...thread.replies, comment] }
      : thread,
  );
}

function without(thread: Thread, { id, parent_id }: Comment): Thread {
  if (thread.id === id) return { ...thread, author: null };
  if (thread.id !== parent_id) return thread;
  const replies = thread.replies.filter((reply) => reply.id !== id);
  return { ...thread, reply_count: thread.reply_count - 1, replies };
}

export const withoutComment = (threads: Thread[], comment: Comment) =>
  threads
    .map((thread) => without(thread, comment))
    .filter(({ author, reply_count }) => author !== null || reply_count > 0);
