import { notFound } from '../platform/http/problem.ts';
import { newId } from '../platform/ids.ts';
import type { Hub } from './hub.ts';
import type { Source } from './source.ts';

interface Session {
  source: Source;
  receivedBytes: number;
}

/** The browser studio posts its audio in pieces, which any proxy passes and a retry cannot double. */
export function createStudio(hub: Hub) {
  const sessions = new Map<string, Session>();

  function requireSession(userId: string, id: string): Session {
    const session = sessions.get(id);
    if (session?.source.host.userId !== userId) throw notFound('studio session');
    return session;
  }

  return {
    open: async (userId: string, programId: string, title?: string) => {
      const id = newId();
      const host = { programId, userId };
      const source = await hub.connect({
        host,
        kind: 'studio',
        title,
        hangUp: () => sessions.delete(id),
      });
      sessions.set(id, { source, receivedBytes: 0 });
      return { id };
    },

    receive: (userId: string, id: string, offset: number, audio: Buffer) => {
      const session = requireSession(userId, id);
      const fresh = audio.subarray(Math.max(0, session.receivedBytes - offset));
      session.receivedBytes = Math.max(session.receivedBytes, offset + audio.length);
      const refusal = hub.feed(session.source, fresh);
      if (refusal) throw refusal;

      const show = hub.shows.get(session.source.host.programId);
      return { listeners: show ? hub.listenersOf(show) : 0, waitMs: session.source.leadMs };
    },

    close: (userId: string, id: string) => hub.finish(requireSession(userId, id).source),
  };
}
