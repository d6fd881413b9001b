import { DataStore, Server, Upload, type Locker } from '@tus/server';
import { invalid, notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { piecesOf } from './pieces/index.ts';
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

/** Besides the pieces, all that tus knows of an upload is its row. */
function pieceStore(platform: Platform, viewer: Viewer) {
  const store = new DataStore();
  store.extensions = ['creation', 'creation-with-upload', 'termination'];
  store.write = (content, id, offset) => piecesOf(platform, id).append(content, offset);
  store.getUpload = async (id) => {
    const { audio, filename, size_bytes: size } = await requireUpload(platform.db, viewer, id);
    // An accepted file has no pieces. Told so, a client would send it all again.
    const offset = audio ? size : await piecesOf(platform, id).arrivedBytes();
    return new Upload({ id, size, offset, metadata: { filename } });
  };
  return store;
}

type TusError = Error | { status_code: number; body: string };

/** A fault of the disk or the database is thrown on, to be answered as in any other call. */
function asProblem(error: TusError) {
  if (error instanceof Problem) return error;
  if ('status_code' in error) return new Problem(error.status_code, error.body.trim());
  throw error;
}

/** Answers one request of the tus protocol on behalf of a member. */
export async function answerTus(platform: Platform, viewer: Viewer, request: Request) {
  // The library would answer GET with the file, which nobody has checked yet.
  if (request.method === 'GET') throw notFound('address');
  let failure: TusError | undefined;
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
      const restBytes = upload.size_bytes - Number(headers.get('upload-offset'));
      if (!platform.config.s3) await platform.scratch.requireRoom(restBytes);
      // An upload lasts a day from its latest piece, however slow the link.
      await platform.db
        .updateTable('uploads')
        .set({ expires_at: Date.now() + UPLOAD_LIFETIME_MS })
        .where('id', '=', id)
        .execute();
    },

    onResponseError: (_request, error) => void (failure = error),
  });

  const answer = await server.handleWeb(request);
  // The library refuses faulty headers by itself, in plain text.
  if (!answer.ok) failure ??= { status_code: answer.status, body: await answer.text() };
  const response = failure ? asProblem(failure).toResponse() : answer;
  response.headers.set('tus-resumable', '1.0.0');
  return response;
}
