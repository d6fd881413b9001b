import { useStore } from '@nanostores/react';
import { useId, useRef, useState, type KeyboardEvent, type SubmitEvent } from 'react';
import { api, renewSession } from '../../lib/api/listener.ts';
import type { Comment } from '../../lib/api/calls/community.ts';
import { commentFault, sendComment, threadPath } from '../../lib/community/comment-form.ts';
import { formatClock } from '../../lib/format.ts';
import { $positionSeconds, $track } from '../../lib/player/state.ts';
import { HiddenFields } from './HiddenFields.tsx';
import { useKeptDraft } from './useKeptDraft.ts';

/** What a page without script sent, and why it was refused. */
export interface Draft {
  parentId?: string;
  body?: string;
  moment?: string;
  fault: string;
}

interface Props {
  episodeId: string;
  parentId?: string;
  csrfToken: string;
  draft?: Draft;
  onSent: (comment: Comment) => void;
}

function sendOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey))
    event.currentTarget.form?.requestSubmit();
}

/** Its fields are uncontrolled, so that what was typed before it hydrated is kept. */
export function CommentForm({ episodeId, parentId, csrfToken, draft, onSent }: Props) {
  const [fault, setFault] = useState(draft?.fault);
  const [isSending, setSending] = useState(false);
  const moment = useRef<HTMLInputElement>(null);
  const isInPlayer = useStore($track, { ssr: 'initial' })?.id === episodeId;
  const faultId = useId();
  const { ref, discard } = useKeptDraft(parentId ?? episodeId);

  async function send(form: HTMLFormElement) {
    const fields = Object.fromEntries(new FormData(form)) as Record<string, string>;
    setSending(true);
    setFault(undefined);
    await renewSession();
    try {
      const comment = await sendComment(api, episodeId, fields);
      discard(form);
      onSent(comment);
    } catch (error) {
      setFault(commentFault(error));
    }
    setSending(false);
  }

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!isSending) void send(event.currentTarget);
  }

  function pinToNow() {
    if (moment.current) moment.current.value = formatClock($positionSeconds.get());
  }

  return (
    <form
      ref={ref}
      className="comment-form"
      method="post"
      action={threadPath(episodeId, parentId)}
      onSubmit={onSubmit}
    >
      <HiddenFields csrfToken={csrfToken} fields={{ parent_id: parentId }} />
      <textarea
        className="text-input"
        name="body"
        aria-label={parentId ? 'Your reply' : 'Your comment'}
        aria-describedby={faultId}
        placeholder={parentId ? 'Write a reply' : 'Add a comment'}
        defaultValue={draft?.body}
        rows={2}
        dir="auto"
        readOnly={isSending}
        onKeyDown={sendOnControlEnter}
        required
      />
      <p id={faultId} role="alert">
        {fault}
      </p>
      <div className="row">
        <label>
          At
          <input
            ref={moment}
            className="text-input"
            name="moment"
            aria-label="At a moment in the audio"
            placeholder="0:00"
            defaultValue={draft?.moment}
            autoComplete="off"
          />
        </label>
        {isInPlayer && (
          <button type="button" className="button" onClick={pinToNow}>
            Now
          </button>
        )}
        <button className="button primary" aria-busy={isSending || undefined}>
          {parentId ? 'Send' : 'Comment'}
        </button>
      </div>
    </form>
  );
}
