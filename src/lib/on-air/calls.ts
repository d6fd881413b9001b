import { segment, type Client } from '../api/client.ts';

/** A link that dies silently must be noticed before the session lapses, after ten seconds. */
const TIMEOUT_MS = 6000;

const inTime = () => AbortSignal.timeout(TIMEOUT_MS);

export function studioCalls({ post, delete: remove }: Client, programId: string) {
  const program = `/programs/${segment(programId)}`;
  return {
    openSession: (title: string) =>
      post<{ id: string }>(`${program}/studio`, { title: title || undefined }, inTime()),
    sendAudio: (sessionId: string, offsetBytes: number, audio: Blob) =>
      post<{ listeners: number }>(
        `/studio/${segment(sessionId)}/audio?offset=${offsetBytes}`,
        audio,
        inTime(),
      ),
    endSession: (sessionId: string) => remove(`/studio/${segment(sessionId)}`, inTime()),
    announce: (title: string) => post(`${program}/now-playing`, { title }, inTime()),
  };
}

export type StudioCalls = ReturnType<typeof studioCalls>;
