import { FileStore } from '@tus/file-store';
import { Server, Upload, type Locker } from '@tus/server';
import { invalid, notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { lockUpload } from './upload-lock.ts';
import { AUDIO_FILE, requireUpload, reserveUpload, UPLOAD_LIFETIME_MS } from './uploads.ts';

function databaseLocker(platform: Platform): Locker {
  return {
    newLock(id) {
      let held: AsyncDisposable | undefined;
      return {
        lock: async (signal, onWanted) =>
          void (held = await lockUpload(platform, id, { signal, onWanted })),
        unlock: async () => held?.[Symbol.asyncDispose](),
      };
    },
  };
}

/** The pieces gather in the scratch folder; all else that tus knows is the upload's row. */
function pieceStore({ db, scratch }: Platform, viewer: Viewer) {
  const unused = () => Promise.resolve();
  async function get(id: string) {
    const { size_bytes, filename } = await requireUpload(db, viewer, id);
    return new Upload({ id, size: size_bytes, offset: 0, metadata: { filename } });
  }
  const store = new FileStore({
    directory: scratch.directory,
    configstore: { get, set: unused, delete: unused },
  });
  const getPartial = store.getUpload.bind(store);
  // An accepted file has moved to storage. Told that it is gone, a client would send it all again.
  store.getUpload = async (id) => {
    const { audio, size_bytes: size } = await requireUpload(db, viewer, id);
    return audio ? new Upload({ id, size, offset: size }) : getPartial(id);
  };
  store.extensions = ['creation', 'creation-with-upload', 'termination'];
  return store;
}

function asProblem({ log }: Platform, error: Error | { status_code: number; body: string }) {
  if (error instanceof Problem) return error;
  if ('status_code' in error) return new Problem(error.status_code, error.body.trim());
  log.error({ err: error }, 'A resumable upload failed');
  return new Problem(500, 'The upload could not be stored. Try again in a moment.');
}

/** Answers one request of the tus protocol on behalf of a member. */
export async function answerTus(platform: Platform, viewer: Viewer, request: Request) {
  // The library would answer GET with the file, which nobody has checked yet.
  if (request.method === 'GET') throw notFound('address');
  let refusal: Problem | undefined;
  const server = new Server({
    path: '/api/uploads/resumable',
    relativeLocation: true,
    allowedOrigins: [],
    lockDrainTimeout: 250,
    datastore: pieceStore(platform, viewer),
    locker: databaseLocker(platform),
    namingFunction: newId,

    async onUploadCreate(_request, { id, size, metadata }) {
      if (size === undefined) throw invalid('file', 'Give the size in Upload-Length.');
      if (size <= AUDIO_FILE.maxBytes) await AUDIO_FILE.admit(platform, viewer, size);
      await reserveUpload(platform, viewer, {
        id,
        name: metadata?.filename ?? '',
        sizeBytes: size,
      });
      return {};
    },

    async onIncomingRequest({ method, headers }, id) {
      if (method === 'POST') return;
      const upload = await requireUpload(platform.db, viewer, id);
      if (method !== 'PATCH') return;
      if (upload.audio) throw new Problem(409, 'All of this upload has already arrived.');
      await platform.scratch.requireRoom(upload.size_bytes - Number(headers.get('upload-offset')));
      // An upload lasts a day from its latest piece, however slow the link.
      await platform.db
        .updateTable('uploads')
        .set({ expires_at: Date.now() + UPLOAD_LIFETIME_MS })
        .where('id', '=', id)
        .execute();
    },

    onResponseError: (_request, error) => void (refusal = asProblem(platform, error)),
  });

  const answer = await server.handleWeb(request);
  // The library refuses faulty headers by itself, in plain text.
  if (!answer.ok) refusal ??= new Problem(answer.status, (await answer.text()).trim());
  const response = refusal?.toResponse() ?? answer;
  response.headers.set('tus-resumable', '1.0.0');
  return response;
}
